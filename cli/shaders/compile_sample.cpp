#include "cli/shaders/compile_sample.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "cases/checks/reading.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"
#include "harness/results/dialect.hpp"

namespace infolog {
namespace {

constexpr gl::Need kPortable{"OpenGL 2.1 or OpenGL ES 2.0", 21, 20};

const Getter& shader_getter() { return all_getters().front(); }

/// Passes the source with its length, so that every byte reaches the driver, including NULs.
Object compile_bytes(Probe& probe, const Stage& stage, std::string_view source) {
  Object shader = create(probe, shader_getter(), stage);
  const char* bytes = source.data();
  const auto size = static_cast<GLint>(source.size());
  probe.call(gl::ShaderSource, shader.name, 1, {&bytes, {Op::strings}},
             {&size, {Op::integers, 0, "GLint"}});
  build(probe, shader);
  return shader;
}

/// Skips the sample if a trivial shader with this #version does not compile. Drivers accept many
/// more versions than their GL version promises.
void require_language(Probe& probe, const std::string& version) {
  static std::map<std::pair<std::string, std::string>, bool> accepted;
  const auto [entry, is_new] = accepted.try_emplace({probe.context().profile, version});
  if (is_new) {
    const std::string source = version + "\nvoid main() { gl_Position = vec4(0.0); }\n";
    entry->second = status(probe, compile_bytes(probe, kVertex, source)).value == GL_TRUE;
  }
  if (!entry->second) {
    skip("needs " + (version.empty() ? "a language version that has no #version" : version));
  }
}

struct Attempt {
  std::string log;
  std::optional<bool> accepted;
  std::string remark;
};

void try_portable(Probe& probe, const Sample& sample, Attempt& attempt) {
  probe.require(kPortable);
  std::vector<Object> objects;
  const Dialect dialect = dialect_for(probe.context().profile, probe.context().language_text);
  if (dialect == Dialect::glsl_120) probe.require(need::compatibility);
  for (const auto& [stage, source] : sample.shaders) {
    const std::optional<std::string> text = in_dialect(source, dialect);
    if (!text) skip("needs GLSL 3.30 or ESSL 3.00");
    objects.push_back(compile_bytes(probe, stage_named(stage), *text));
  }
  const auto is_good = [&](const Object& object) { return status(probe, object).value == GL_TRUE; };
  if (std::ranges::all_of(objects, is_good)) {
    // Even a lone shader is linked: ES may leave a mistake until then.
    const Glsl glsl = Glsl(probe.context()).in_version(version_of(dialect));
    objects.push_back(objects.size() == 1 ? link_with_partner(probe, objects[0], glsl)
                                          : link(probe, shader_getter(), objects));
  }
  attempt.accepted = std::ranges::all_of(objects, is_good);
  for (const Object& object : objects) attempt.log += checked_log(probe, object).bytes;
}

void try_user_shader(Probe& probe, const ShaderText& text, Attempt& attempt) {
  const Stage& stage = stage_named(text.stage);
  probe.require(stage.need);
  require_language(probe, version_line(text.source));
  const Object shader = compile_bytes(probe, stage, text.source);
  attempt.accepted = status(probe, shader).value == GL_TRUE;
  attempt.log = check_every_read(probe, shader).bytes;
  if (attempt.accepted == true) return;
  if (is_utf16(text.source)) {
    attempt.remark = "the file has a UTF-16 byte-order mark; save it as UTF-8 without one";
  }
  if (text.source.starts_with(kByteOrderMark)) {
    const Object plain =
        compile_bytes(probe, stage, std::string_view(text.source).substr(kByteOrderMark.size()));
    if (status(probe, plain).value == GL_TRUE || checked_log(probe, plain).bytes != attempt.log) {
      attempt.remark =
          "the driver trips on the byte-order mark at the start of the file; save it without one";
    }
  }
}

std::string_view after_comments(std::string_view source) {
  for (;;) {
    source = trim(source);
    const bool is_block = source.starts_with("/*");
    if (!is_block && !source.starts_with("//")) return source;
    const size_t end = is_block ? source.find("*/", 2) : source.find_first_of("\r\n");
    if (end == std::string_view::npos) return {};
    source.remove_prefix(is_block ? end + 2 : end);
  }
}

}  // namespace

std::string version_line(std::string_view source) {
  if (source.starts_with(kByteOrderMark)) source.remove_prefix(kByteOrderMark.size());
  source = after_comments(source);
  if (!source.starts_with('#')) return "";
  const std::string_view line = trim(source.substr(1, source.find_first_of("\r\n/") - 1));
  if (!line.starts_with("version")) return "";
  const std::string_view rest = trim(line.substr(std::string_view("version").size()));
  const size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
  const std::string_view profile = trim(rest.substr(digits));
  // Anything else is a mistake for the compiler to report, not a version that it lacks.
  const bool is_profile =
      profile.empty() || profile == "es" || profile == "core" || profile == "compatibility";
  if (digits != 3 || !is_profile) return "";
  return format("#version {}{}{}", rest.substr(0, digits), profile.empty() ? "" : " ", profile);
}

Result run_sample(Probe& probe, const Sample& sample) {
  Attempt attempt;
  probe.attempt([&] {
    probe.require(need::shaders);
    probe.require(need::compiler);
    sample.portable ? try_portable(probe, sample, attempt)
                    : try_user_shader(probe, sample.shaders.at(0), attempt);
  });
  Result result = probe.finish();
  result.log = std::move(attempt.log);
  result.accepted = attempt.accepted;
  if (result.reason.empty()) result.reason = std::move(attempt.remark);
  return result;
}

}  // namespace infolog
