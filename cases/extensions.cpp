// #extension, and the #include of ARB_shading_language_include.
#include "cases/checks/compiling.hpp"
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"
#include "harness/results/diagnostics.hpp"

namespace infolog {
namespace {

struct Row {
  Head head;
  std::string_view directive;  ///< What follows `#extension`, or only its behaviour.
  const Stage* stage = &kVertex;
  Language language = Language::usual;
};

void is_an_error(Probe& probe, const Getter& getter, const Row& row) {
  const Glsl glsl = language(probe, getter, row.language, *row.stage);
  const std::string lines =
      format("#extension {}\n{}", row.directive, declaration_of(probe.unique_word()));
  expect_rejected(probe, row.head.rules.front(),
                  compile_and_read(probe, getter, glsl, {glsl.shader(lines)}));
}

Compiled clean_control(Probe& probe, const Getter& getter, const Glsl& glsl) {
  const Object shader = stock_shader(probe, getter, glsl);
  Compiled control{glsl, shader, whole_log(probe, shader), status(probe, shader)};
  if (control.status.value != GL_TRUE) inconclusive("a valid shader did not compile");
  return control;
}

void only_warns(Probe& probe, const Getter& getter, const Row& row) {
  const Glsl glsl = language(probe, getter, row.language, *row.stage);
  const Compiled control = clean_control(probe, getter, glsl);
  const Compiled compiled = compile_and_read(
      probe, getter, glsl, {warning_source(glsl, probe.unique_word(), row.directive)});
  probe.expect("glsl.extension.unsupported-not-fatal"_rule, "COMPILE_STATUS",
               is(compiled.status, GL_TRUE));
  expect_warning(probe, warns_rule(glsl), compiled, control);
}

void warns_every_time(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  const Compiled control = clean_control(probe, getter, glsl);
  const Text source = warning_source(glsl, probe.unique_word());
  compile_and_read(probe, getter, glsl, {source});
  expect_warning(probe, warns_rule(glsl), compile_and_read(probe, getter, glsl, {source}), control);
}

/// Uses that a compiler cannot miss, for they are errors without the extension.
struct Use {
  std::string_view extension;
  int version;
  std::string_view lines;
  std::string_view statements;
};

constexpr Use kUses[] = {
    {"GL_ARB_shader_stencil_export", 140, "", "gl_FragStencilRefARB = 1; "},
    {"GL_ARB_explicit_attrib_location", 150, "layout(location = 0) out vec4 colour;\n", ""},
    {"GL_ARB_fragment_coord_conventions", 120,
     "layout(origin_upper_left) varying vec4 gl_FragCoord;\n", ""},
    {"GL_EXT_frag_depth", 100, "", "gl_FragDepthEXT = 0.5; "},
    {"GL_OES_standard_derivatives", 100, "", "gl_FragColor = dFdx(gl_FragCoord); "},
    {"GL_EXT_blend_func_extended", 100, "", "gl_SecondaryFragColorEXT = vec4(0.5); "},
};

/// One warning is enough: the rule covers only what the compiler can detect.
void warns_on_use(Probe& probe, const Getter& getter) {
  std::optional<std::pair<Compiled, Compiled>> last;
  for (const Use& use : kUses) {
    if (!probe.context().has(use.extension) || probe.context().es != (use.version == 100)) continue;
    const Glsl glsl = Glsl(probe.context(), kFragment).in_version(use.version);
    const auto compile_with = [&](std::string_view behaviour) {
      const std::string lines = format("#extension {} : {}\n{}{}", use.extension, behaviour,
                                       use.lines, declaration_of(probe.unique_word()));
      return compile_and_read(probe, getter, glsl, {glsl.shader(lines, use.statements)});
    };
    const Compiled control = compile_with("enable");
    if (control.status.value != GL_TRUE) continue;
    last.emplace(compile_with("warn"), control);
    if (last->first.log.bytes != control.log.bytes) break;
  }
  if (!last) skip("needs one of the language extensions that the case knows how to use");
  expect_warning(probe, "glsl.extension.warn-on-use"_rule, last->first, last->second);
}

/// A shader that includes `path`, which holds `text` unless that is empty.
void compile_including(Probe& probe, const Object& shader, const Text& path, const Text& text,
                       bool plainly = false) {
  if (!text.empty()) {
    probe.call(gl::NamedStringARB, GL_SHADER_INCLUDE_ARB, path.size(), path, text.size(), text);
    probe.on_exit({}, Probe::Sharing::shared,
                  [&probe, path] { probe.call(gl::DeleteNamedStringARB, path.size(), path); });
  }
  const std::string lines =
      "#extension GL_ARB_shading_language_include : require\n#include \"" + path.bytes + "\"\n";
  set_source(probe, shader, {Glsl(probe.context()).shader(lines)});
  if (plainly) return build(probe, shader);
  const std::vector<Text> search_path = {"/unused"};
  const Strings strings(search_path);
  probe.call(gl::CompileShaderIncludeARB, shader.name, strings.count(), strings.pointer(), nullptr);
}

Text new_path(Probe& probe) { return '/' + probe.unique_word() + "/part.glsl"; }

void include_compile_overwrites(Probe& probe, const Getter& getter) {
  const Rule& rule = "include.compile.overwrites"_rule;
  const Object shader = built(probe, getter, Outcome::failure);
  const auto expect_after = [&](const std::string& text, int compiled) {
    const Text before = whole_log(probe, shader);
    compile_including(probe, shader, new_path(probe), text);
    probe.expect(rule, "COMPILE_STATUS", is(status(probe, shader), compiled));
    expect_replaced(probe, rule, before, audit(probe, shader), [&] {
      const Object control = built(probe, getter, Outcome::success);
      compile_including(probe, control, new_path(probe),
                        compiled == GL_TRUE ? text : "const bool wrong = control;\n");
      return whole_log(probe, control);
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
               mentions(whole_log(probe, shader), word));
  probe.expect("glsl.error-directive.compile-fails"_rule, "COMPILE_STATUS",
               is(status(probe, shader), GL_FALSE));
}

void missing_include_fails(Probe& probe, const Getter& getter) {
  const Object shader = built(probe, getter, Outcome::success);
  for (const bool plainly : {false, true}) {
    compile_including(probe, shader, new_path(probe), "", plainly);
    probe.expect("include.missing.compile-fails"_rule, "COMPILE_STATUS",
                 is(status(probe, shader), GL_FALSE));
    audit(probe, shader);
  }
}

template <bool in_preprocessor, bool plainly = false>
void names_included_string(Probe& probe, const Getter& getter) {
  constexpr int kLine = 14;
  const Rule& rule = "include.diagnostic.path"_rule;
  const Object shader = create(probe, getter);
  const Text path = new_path(probe);
  std::string included(kLine - 1, '\n');
  included += in_preprocessor ? "#error wrong\n" : "const bool wrong = unknown;\n";
  compile_including(probe, shader, path, included, plainly);
  const Text log = whole_log(probe, shader);
  if (!says_anything(log)) inconclusive("the compiler said nothing");
  if (!probe.expect(rule, "the log", mentions(log, path))) return;
  for (const Diagnostic& found : parse_diagnostics(log.bytes)) {
    if (found.path != path.bytes || !found.line) continue;
    probe.expect(rule, "the line in the message",
                 is(number_at(log, found.line_offset, *found.line), kLine));
    break;
  }
}

}  // namespace

void add_extension_cases(Catalog& catalog) {
  const Rules all = {"glsl.extension.all-misused"_rule};
  catalog.family("extension", is_an_error)
      .add({
          {{"require",
            "An unknown extension is required.",
            {"glsl.extension.require-unsupported"_rule},
            kShaders},
           "GL_no_such_extension : require"},
          {{"require_unprefixed",
            "An unknown extension without GL_ is required.",
            {"glsl.extension.require-unsupported"_rule},
            kShaders},
           "no_such_extension : require",
           &kFragment},
          {{"require_oldest",
            "An unknown extension is required in the oldest language version.",
            {"glsl.extension.require-unsupported"_rule},
            kShaders},
           "GL_ARB_no_such_thing : require",
           &kFragment,
           Language::oldest},
          {{"require_all", "All extensions are required.", all, kShaders}, "all : require"},
          {{"enable_all", "All extensions are enabled.", all, kShaders}, "all : enable"},
      });
  const Rules warns = {"glsl.extension.unsupported-not-fatal"_rule,
                       "glsl.extension.unsupported-warns"_rule,
                       "glsl.extension.unsupported-warns-es"_rule};
  std::vector<Row> rows = {
      {{"enable", "An unknown extension is enabled.", warns, kShaders}, "enable"},
      {{"enable_oldest", "An unknown extension is enabled in the oldest language version.", warns,
        kShaders},
       "enable",
       &kFragment,
       Language::oldest},
      {{"disable", "An unknown extension is disabled.", warns, kShaders}, "disable"},
  };
  for (const Stage& stage : kStages) {
    rows.push_back({{format("warn_{}", stage.name),
                     format("An unknown extension is set to warn in a {} shader.", stage.name),
                     warns,
                     shaders_in(stage),
                     {stage.need}},
                    "warn",
                    &stage});
  }
  catalog.family("extension", only_warns).add(rows);
  catalog.family("extension")
      .add({
          {{"warn_again",
            "A source with a warning, compiled on a second shader.",
            {warns[1], warns[2]},
            kShaders},
           warns_every_time},
          {{"warn_on_use",
            "An extension that is set to warn is used.",
            {"glsl.extension.warn-on-use"_rule},
            kShaders},
           warns_on_use},
      });

  const Rules path = {"include.diagnostic.path"_rule};
  const Needs includes = {need::includes};
  catalog.family("include").add({
      {{"overwrites",
        "A failed compile, a failed include, and a good one.",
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
      {{"missing",
        "An #include of a string that does not exist.",
        {"include.missing.compile-fails"_rule},
        kShader,
        includes},
       missing_include_fails},
      {{"path", "An unknown name inside an included string.", path, kShader, includes},
       names_included_string<false>},
      {{"plain_path", "The same through glCompileShader.", path, kShader, includes},
       names_included_string<false, true>},
      {{"directive_path", "#error inside an included string.", path, kShader, includes},
       names_included_string<true>},
  });
}

}  // namespace infolog
