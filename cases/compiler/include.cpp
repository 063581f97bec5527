// The #include of ARB_shading_language_include.
#include "cases/checks/compiling.hpp"
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"
#include "harness/results/diagnostics.hpp"

namespace infolog {
namespace {

constexpr const Rule& kOverwrites = "include.compile.overwrites"_rule;

/// A shader that includes `path`, which holds `text` unless that is empty.
void compile_including(Probe& probe, const Object& shader, const Text& path, const Text& text,
                       bool uses_compile_shader = false) {
  if (!text.empty()) {
    probe.call(gl::NamedStringARB, GL_SHADER_INCLUDE_ARB, path.size(), path, text.size(), text);
    probe.on_exit(Probe::Sharing::shared,
                  [&probe, path] { probe.call(gl::DeleteNamedStringARB, path.size(), path); });
  }
  const std::string lines =
      "#extension GL_ARB_shading_language_include : require\n#include \"" + path.bytes + "\"\n";
  set_source(probe, shader, {Glsl(probe.context()).shader(lines)});
  if (uses_compile_shader) return build(probe, shader);
  const std::vector<Text> search_path = {"/unused"};
  const Strings strings(search_path);
  probe.call(gl::CompileShaderIncludeARB, shader.name, strings.count(), strings.pointer(), nullptr);
}

Text new_path(Probe& probe) { return '/' + probe.unique_word() + "/part.glsl"; }

void include_compile_overwrites(Probe& probe, const Getter& getter) {
  const Object shader = built(probe, getter, Outcome::failure);
  const auto expect_after = [&](const std::string& text, int compiled) {
    const Text before = checked_log(probe, shader);
    compile_including(probe, shader, new_path(probe), text);
    probe.expect(kOverwrites, "COMPILE_STATUS", is(status(probe, shader), compiled));
    expect_replaced(probe, kOverwrites, before, check_every_read(probe, shader), [&] {
      const Object control = built(probe, getter, Outcome::success);
      compile_including(probe, control, new_path(probe),
                        compiled == GL_TRUE ? text : "const bool wrong = control;\n");
      return checked_log(probe, control);
    });
  };
  const std::string word = probe.unique_word();
  expect_after("const bool wrong = " + word + ";\n", GL_FALSE);
  expect_after(declaration_of(probe.unique_word()), GL_TRUE);
}

void included_directive_fails(Probe& probe, const Getter& getter) {
  const Object shader = create(probe, getter);
  const std::string word = probe.unique_word();
  compile_including(probe, shader, new_path(probe), "#error " + word + '\n');
  probe.expect("glsl.error-directive.text-in-log"_rule, "the log",
               mentions(checked_log(probe, shader), word));
  probe.expect("glsl.error-directive.compile-fails"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_FALSE));
}

void compile_reads_string_anew(Probe& probe, const Getter& getter) {
  const Object shader = create(probe, getter);
  const Text path = new_path(probe);
  compile_including(probe, shader, path, declaration_of(probe.unique_word()));
  if (status(probe, shader).value != GL_TRUE) inconclusive("a valid include did not compile");
  const Text wrong = "const bool wrong = " + probe.unique_word() + ";\n";
  probe.call(gl::NamedStringARB, GL_SHADER_INCLUDE_ARB, path.size(), path, wrong.size(), wrong);
  build(probe, shader);
  probe.expect(kOverwrites, "COMPILE_STATUS", is(status(probe, shader), GL_FALSE));
}

void missing_include_fails(Probe& probe, const Getter& getter) {
  const Object shader = built(probe, getter, Outcome::success);
  for (const bool uses_compile_shader : {false, true}) {
    compile_including(probe, shader, new_path(probe), "", uses_compile_shader);
    probe.expect("include.missing.compile-fails"_rule, "COMPILE_STATUS",
                 is(status(probe, shader), GL_FALSE));
    check_every_read(probe, shader);
  }
}

template <bool in_preprocessor, bool uses_compile_shader = false>
void names_included_string(Probe& probe, const Getter& getter) {
  constexpr int kLine = 14;
  const Rule& rule = "include.diagnostic.path"_rule;
  const Object shader = create(probe, getter);
  const Text path = new_path(probe);
  std::string included(kLine - 1, '\n');
  included += in_preprocessor ? "#error wrong\n" : "const bool wrong = unknown;\n";
  compile_including(probe, shader, path, included, uses_compile_shader);
  const Text log = checked_log(probe, shader);
  if (!says_anything(log)) inconclusive("the compiler said nothing");
  if (!probe.expect(rule, "the log", mentions(log, path))) return;
  for (const Diagnostic& found : parse_diagnostics(log.bytes)) {
    if (found.path != path.bytes || !found.line) continue;
    probe.expect(rule, "the line in the message", is(number_at(log, found.line_offset), kLine));
    break;
  }
}

}  // namespace

void add_include_cases(Catalog& catalog) {
  const Rules path = {"include.diagnostic.path"_rule};
  const Needs includes = {need::includes};
  catalog.family("include").add({
      {{"overwrites",
        "Each glCompileShaderIncludeARB replaces the log and the status.",
        {"include.compile.overwrites"_rule},
        kShader,
        includes},
       include_compile_overwrites},
      {{"directive",
        "#error inside an included string fails the compile.",
        {"glsl.error-directive.compile-fails"_rule, "glsl.error-directive.text-in-log"_rule},
        kShader,
        includes},
       included_directive_fails},
      {{"changed_string",
        "A compile with no new source reads the included string as it is now.",
        {kOverwrites},
        kShader,
        includes},
       compile_reads_string_anew},
      {{"missing",
        "An #include of a string that does not exist fails the compile.",
        {"include.missing.compile-fails"_rule},
        kShader,
        includes},
       missing_include_fails},
      {{"path", "An unknown name inside an included string is reported with its path.", path,
        kShader, includes},
       names_included_string<false>},
      {{"plain_path", "glCompileShader gives the path of an included string too.", path, kShader,
        includes},
       names_included_string<false, true>},
      {{"directive_path", "#error inside an included string is reported with its path.", path,
        kShader, includes},
       names_included_string<true>},
  });
}

}  // namespace infolog
