// The errors and warnings of #extension.
#include "cases/checks/compiling.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

struct Row {
  Description description;
  std::string_view directive;  ///< What follows `#extension`, or only its behaviour.
  const Stage* stage = &kVertex;
  Language language = Language::usual;
};

void is_an_error(Probe& probe, const Getter& getter, const Row& row) {
  const Glsl glsl = language(probe, getter, row.language, *row.stage);
  const std::string lines =
      format("#extension {}\n{}", row.directive, declaration_of(probe.unique_word()));
  expect_rejected(probe, row.description.rules.front(),
                  compile_and_read(probe, getter, glsl, {glsl.shader(lines)}));
}

Compiled clean_control(Probe& probe, const Getter& getter, const Glsl& glsl) {
  const Object shader = stock_shader(probe, getter, glsl);
  Compiled control{glsl, shader, checked_log(probe, shader), status(probe, shader)};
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
  expect_warning(probe, unknown_extension_warning_rule(glsl), compiled, control);
}

void warns_every_time(Probe& probe, const Getter& getter) {
  const Glsl glsl(probe.context());
  const Compiled control = clean_control(probe, getter, glsl);
  const Text source = warning_source(glsl, probe.unique_word());
  compile_and_read(probe, getter, glsl, {source});
  expect_warning(probe, unknown_extension_warning_rule(glsl),
                 compile_and_read(probe, getter, glsl, {source}), control);
}

/// Uses of extensions that a compiler must detect, because they are errors without the extension.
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

/// Compiles a use of an extension after these directives, in which {} is its name.
Compiled compile_use(Probe& probe, const Getter& getter, const Use& use,
                     const std::vector<std::string_view>& directives) {
  const Glsl glsl = Glsl(probe.context(), kFragment).in_version(use.version);
  std::string lines;
  for (const std::string_view directive : directives)
    lines += format("#extension {}\n", format(fmt::runtime(directive), use.extension));
  lines += std::string(use.lines) + declaration_of(probe.unique_word());
  return compile_and_read(probe, getter, glsl, {glsl.shader(lines, use.statements)});
}

bool is_offered(const Probe& probe, const Use& use) {
  return probe.context().has(use.extension) && probe.context().es == (use.version == 100);
}

[[noreturn]] void skip_for_lack_of_uses() {
  skip("needs one of the language extensions that the case knows how to use");
}

void obeys_later_directive(Probe& probe, const Getter& getter) {
  for (const Use& use : kUses) {
    const auto status_after = [&](const std::vector<std::string_view>& directives) {
      return compile_use(probe, getter, use, directives).status;
    };
    if (!is_offered(probe, use) || status_after({"{} : enable"}).value != GL_TRUE ||
        status_after({"{} : disable"}).value != GL_FALSE)
      continue;
    for (const std::string_view off : {"{} : disable", "all : disable"}) {
      const Rule& rule = "glsl.extension.later-wins"_rule;
      probe.expect(rule, "COMPILE_STATUS", is(status_after({"{} : enable", off}), GL_FALSE));
      probe.expect(rule, "COMPILE_STATUS", is(status_after({off, "{} : enable"}), GL_TRUE));
    }
    return;
  }
  skip_for_lack_of_uses();
}

/// One warning is enough: the rule covers only what the compiler can detect.
void warns_on_use(Probe& probe, const Getter& getter) {
  std::optional<std::pair<Compiled, Compiled>> last;
  for (const Use& use : kUses) {
    if (!is_offered(probe, use)) continue;
    const Compiled control = compile_use(probe, getter, use, {"{} : enable"});
    if (control.status.value != GL_TRUE) continue;
    last.emplace(compile_use(probe, getter, use, {"{} : warn"}), control);
    if (last->first.log.bytes != control.log.bytes) break;
  }
  if (!last) skip_for_lack_of_uses();
  expect_warning(probe, "glsl.extension.warn-on-use"_rule, last->first, last->second);
}

}  // namespace

void add_extension_cases(Catalog& catalog) {
  const Rules all = {"glsl.extension.all-misused"_rule};
  catalog.family("extension", is_an_error)
      .add({
          {{"require",
            "It is an error when an unknown extension is required.",
            {"glsl.extension.require-unsupported"_rule},
            kShaders},
           "GL_no_such_extension : require"},
          {.description = {"require_unprefixed",
                           "It is an error when an unknown extension without GL_ is required.",
                           {"glsl.extension.require-unsupported"_rule},
                           kShaders},
           .directive = "no_such_extension : require",
           .stage = &kFragment},
          {.description = {"require_oldest",
                           "It is an error when an unknown extension is required in the oldest "
                           "language version.",
                           {"glsl.extension.require-unsupported"_rule},
                           kShaders},
           .directive = "GL_ARB_no_such_thing : require",
           .stage = &kFragment,
           .language = Language::oldest},
          {{"require_all", "It is an error when all extensions are required.", all, kShaders},
           "all : require"},
          {{"enable_all", "It is an error when all extensions are enabled.", all, kShaders},
           "all : enable"},
      });
  const Rules warns = {"glsl.extension.unsupported-not-fatal"_rule,
                       "glsl.extension.unsupported-warns"_rule,
                       "glsl.extension.unsupported-warns-es"_rule};
  std::vector<Row> rows = {
      {{"enable", "There is a warning, and no error, when an unknown extension is enabled.", warns,
        kShaders},
       "enable"},
      {.description = {"enable_oldest",
                       "There is a warning, and no error, when an unknown extension is enabled in "
                       "the oldest language version.",
                       warns, kShaders},
       .directive = "enable",
       .stage = &kFragment,
       .language = Language::oldest},
      {{"disable", "There is a warning, and no error, when an unknown extension is disabled.",
        warns, kShaders},
       "disable"},
  };
  for (const Stage& stage : kStages) {
    rows.push_back({.description = {format("warn_{}", stage.name),
                                    format("There is a warning, and no error, when an unknown "
                                           "extension is set to warn in a {} shader.",
                                           stage.name),
                                    warns,
                                    shaders_in(stage),
                                    {stage.need}},
                    .directive = "warn",
                    .stage = &stage});
  }
  catalog.family("extension", only_warns).add(rows);
  catalog.family("extension")
      .add({
          {{"warn_again",
            "A source gets its warning again when a second shader compiles it.",
            {warns[1], warns[2]},
            kShaders},
           warns_every_time},
          {{"warn_on_use",
            "There is a warning, and no error, when an extension that is set to warn is used.",
            {"glsl.extension.warn-on-use"_rule},
            kShaders},
           warns_on_use},
          {{"overridden",
            "The last #extension that applies to an extension decides.",
            {"glsl.extension.later-wins"_rule},
            kShaders},
           obeys_later_directive},
      });
}

}  // namespace infolog
