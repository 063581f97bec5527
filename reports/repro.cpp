#include "reports/repro.hpp"

#include <algorithm>
#include <ranges>

#include "harness/base/embedded.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/format.hpp"
#include "harness/base/text.hpp"
#include "harness/results/privacy.hpp"
#include "reports/matrix.hpp"

namespace infolog {

std::span<const EmbeddedFile> repro_files();

namespace {

/// Text that cannot end the comment it stands in.
std::string comment(std::string_view text) {
  std::string safe;
  for (const char c : printable(abridge(text, 300))) {
    const bool joins = !safe.empty() && contains("*/ /* ??", std::string{safe.back(), c}) &&
                       c != ' ' && safe.back() != ' ';
    if (joins) safe += ' ';
    safe += c;
  }
  return " * " + safe + '\n';
}

struct Body {
  std::string declarations;
  std::string threads;
  std::string main;
};

Body body_of(const Result& result) {
  std::vector<std::string_view> lines = split_lines(result.calls);
  const bool died = result.verdict == Verdict::crash || result.verdict == Verdict::timeout;
  const auto is_breach = [](std::string_view line) { return line.starts_with("expect("); };
  const bool shows_fault = died || std::ranges::any_of(lines, is_breach);
  while (shows_fault && !died && !is_breach(lines.back())) lines.pop_back();

  Body body;
  std::string* statements = &body.main;
  int threads = 0;
  for (const std::string_view& line : lines) {
    if (died && &line == &lines.back()) {
      const std::string warning =
          "The next call is expected to return. Observed when this was written: " + result.reason;
      *statements += format("  puts({});\n", c_literal(printable(warning)));
    }
    if (line.starts_with("static ") || line.starts_with("#define ")) {
      (body.declarations += line) += '\n';
    } else if (line == "/* on a new thread */") {
      body.main += format("  on_new_thread(thread{});\n", ++threads);
      body.threads += format("static void thread{}(void) {{\n", threads);
      statements = &body.threads;
    } else if (line == "/* on the first thread */") {
      *std::exchange(statements, &body.main) += "}\n\n";
    } else if (!line.starts_with("held(")) {
      *statements += format("  {}\n", line);
    } else if (!shows_fault) {
      *statements += format("  expect{}\n", line.substr(line.find('(')));
    }
  }
  if (statements != &body.main) *statements += "}\n\n";
  return body;
}

/// The runtime is in sections that start with `//@ name`; a program gets only those it calls.
/// A section may call those above it.
std::string runtime_for(std::string users) {
  constexpr std::string_view kMark = "//@ ";
  std::string_view text = content_of(repro_files(), "repro_runtime.c");
  std::string kept;
  for (size_t start = 0; (start = text.rfind(kMark)) != std::string_view::npos;
       text = text.substr(0, start)) {
    const size_t code = text.find('\n', start) + 1;
    const std::string_view name =
        trim(text.substr(start + kMark.size(), code - start - kMark.size()));
    if (name != "always" && !contains(users, std::string(name) + '(')) continue;
    kept.insert(0, text.substr(code));
    users += text.substr(code);
  }
  return kept;
}

/// A C expression for a path, which does not give the user's home folder away.
std::string path_code(const std::string& path) {
  constexpr std::string_view kHome = "$HOME";
  const std::string hidden = without_home(path);
  if (!hidden.starts_with(kHome)) return c_literal(hidden);
  return format(R"(say("%s%s", getenv("HOME"), {}))", c_literal(hidden.substr(kHome.size())));
}

/// The values of a driver's variables are private, unless results may record them or they are paths
/// that Mesa or Vulkan is found by.
bool is_shown(const Target& target, const std::string& name) {
  return target.environment.contains(name) || name == "LIBGL_DRIVERS_PATH" ||
         name == "VK_DRIVER_FILES" || name == "VK_ICD_FILENAMES";
}

std::string setup_of(const Target& target, const DriverSetup& driver) {
  std::string code;
  for (const auto& [name, value] : driver.environment) {
    if (is_shown(target, name)) {
      code += format("  setenv({}, {}, 0);\n", c_literal(name), path_code(value));
    } else if (name != "LD_LIBRARY_PATH") {
      code += "  /*\n  " + comment("The driver also had " + name + " set.") + "   */\n";
    }
  }
  code += format("  start(argc > 1 ? argv[1] : {});\n", path_code(driver.library));
  if (!driver.vendor_library.empty()) {
    code += format("  if (argc == 1) use_vendor({});\n", path_code(driver.vendor_library));
  }
  return code;
}

}  // namespace

std::string reproducer(const Target& target, const Result& result, const CaseInfo& info,
                       const DriverSetup& driver) {
  std::string header = "/*\n" + comment(info.id + ": " + info.about) + " *\n";
  header += comment(
      format("Verdict: {} on {}, {}", name_of(result.verdict), target.renderer, target.version));
  for (const Finding& finding : result.findings) header += comment(describe(finding));
  const auto search_path = driver.environment.find("LD_LIBRARY_PATH");
  header +=
      " *\n" +
      comment(format(
          "  cc repro.c -lEGL && {}{}./a.out [EGL_LIBRARY]", target.variables,
          search_path == driver.environment.end()
              ? ""
              : "LD_LIBRARY_PATH=" + command_without_home(shell_word(search_path->second)) + ' '));
  header += " *\n * It exits with 0 if every check holds, and with 2 if it could not start.\n */\n";
  const Body body = body_of(result);
  const std::string program = format(
      "/* The case itself. */\n\n{}\n{}int main(int argc, char **argv) {{\n{}{}  return "
      "finish();\n}}\n",
      body.declarations, body.threads, setup_of(target, driver), body.main);
  return header + runtime_for(program) + program;
}

}  // namespace infolog
