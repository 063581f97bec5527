#include "reports/clauses.hpp"

#include <re2/re2.h>

#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace {

constexpr std::string_view kRegistry = "https://registry.khronos.org/";

/// The registry path of the document that a clause cites. A range of versions gives the newest.
std::string document_for(const std::string& clause) {
  static const RE2 kSpecification(
      R"(^(GLSL|ESSL|GL|ES|EGL) (?:[\d.]+(?:-|, ))*(\d)\.(\d+)( compatibility)?)");
  static const RE2 kExtension(R"(^(ARB|KHR|)_?((?:[a-z]+_)*[a-z]+)\b)");
  static const RE2 kPage(R"(^reference page (gl\w+)( \(gl2\.1\))?)");
  std::string kind;
  std::string major;
  std::string minor;
  std::string variant;
  if (RE2::PartialMatch(clause, kSpecification, &kind, &major, &minor, &variant)) {
    if (kind == "EGL") return format("EGL/specs/eglspec.{}.{}.pdf", major, minor);
    if (kind == "GLSL") return format("OpenGL/specs/gl/GLSLangSpec.{}.{}.pdf", major, minor);
    if (kind == "ESSL")
      return format("OpenGL/specs/es/{}/GLSL_ES_Specification_{}.{}.pdf",
                    major == "1" ? "2.0" : major + '.' + minor[0], major, minor);
    if (kind == "ES")
      return format("OpenGL/specs/es/{0}.{1}/es_{2}spec_{0}.{1}.pdf", major, minor,
                    major == "2" ? "full_" : "");
    return format("OpenGL/specs/gl/glspec{}{}{}.pdf", major, minor,
                  major + minor < "32" ? ""
                  : variant.empty()    ? ".core"
                                       : ".compatibility");
  }
  std::string name;
  if (RE2::PartialMatch(clause, kPage, &name, &variant)) {
    return format(fmt::runtime(variant.empty() ? "OpenGL-Refpages/gl4/html/{}.xhtml"
                                               : "OpenGL-Refpages/gl2.1/xhtml/{}.xml"),
                  name);
  }
  if (RE2::PartialMatch(clause, kExtension, &kind, &name) &&
      (!kind.empty() || contains(name, "_"))) {
    return format("OpenGL/extensions/{0}/{0}_{1}.txt", kind.empty() ? "ARB" : kind, name);
  }
  return "";
}

/// The place of a clause's first section in its PDF. Only those of GL and ES have named places.
std::string anchor_for(const std::string& clause) {
  static const RE2 kSection(R"(^(?:GL|ES) [^§]*§(\w+(?:\.\d+)+))");
  std::string number;
  if (!RE2::PartialMatch(clause, kSection, &number)) return "";
  std::string kind = "section";
  for (auto depth = std::ranges::count(number, '.'); depth > 1; --depth) kind.insert(0, "sub");
  return format("#nameddest={}.{}", kind, number);
}

}  // namespace

std::vector<Clause> clauses_of(const RuleInfo& rule, std::string_view profile) {
  std::vector<Clause> clauses;
  for (const std::string_view part : split(rule.clauses, ';')) {
    const std::string text(trim(part));
    const bool is_for_other_api =
        !profile.empty() && text.starts_with(profile == "es" ? "GL" : "ES");
    if (text.empty() || is_for_other_api) continue;
    const std::string document = document_for(text);
    clauses.push_back(
        {text, document.empty() ? "" : format("{}{}{}", kRegistry, document, anchor_for(text))});
  }
  return clauses.empty() && !profile.empty() ? clauses_of(rule) : clauses;
}

std::string clause_links(const RuleInfo& rule, std::string_view profile) {
  std::vector<std::string> links;
  for (const auto& [text, address] : clauses_of(rule, profile))
    links.push_back(address.empty() ? markdown(text) : format("[{}]({})", markdown(text), address));
  return join(links, ", ");
}

std::string clauses_for(const RuleInfo& rule, std::string_view profile) {
  std::vector<std::string> texts;
  for (Clause& clause : clauses_of(rule, profile)) texts.push_back(std::move(clause.text));
  return join(texts, "; ");
}

}  // namespace infolog
