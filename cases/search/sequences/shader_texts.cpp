#include "cases/search/sequences/shader_texts.hpp"

#include "cases/setup/recipes.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

std::string varying_mismatch_source(const Glsl& glsl, const std::string& word) {
  const bool is_old = glsl.version() < 130;
  if (&glsl.stage() == &kVertex) {
    return glsl.shader(format("{} vec2 {};\n", is_old ? "varying" : "out", word),
                       word + " = vec2(1); ");
  }
  return glsl.shader(
      format("{} {}vec4 {};\n", is_old ? "varying" : "in", glsl.es() ? "mediump " : "", word),
      format("if ({}.x > 0.5) discard; ", word));
}

std::string text_of(const Source& source, const gl::Capabilities& context, const Stage& stage) {
  const Glsl glsl(context, stage);
  const std::string& word = source.word;
  const bool is_vertex = &stage == &kVertex;
  switch (source.sort) {
    // A status must not be guessed from the words in a log.
    case Sort::warning: return warning_source(glsl, word + "_no_error");
    case Sort::built_ins:
      return format("{}void main() {{ {} }}\n", declaration_of(word),
                    is_vertex ? "gl_FrontColor = gl_TexCoord[1] = gl_Position = gl_Vertex;"
                              : "gl_FragColor = gl_Color + gl_TexCoord[1];");
    case Sort::samplers: return sampling_source(glsl, word, {kSampler2D, kSamplerCube});
    case Sort::uniform: return mismatch_source(glsl, word).bytes;
    case Sort::varying: return varying_mismatch_source(glsl, word);
    case Sort::non_ascii:
      return glsl.shader("#error " + word + " \xC3\xA9\xE2\x82\xAC\xF0\x9F\x99\x82\n");
    case Sort::position:
    case Sort::misplaced_position:
      return format("{}{}void main() {{ gl_Position = vec4(0); }}\n", Glsl(context).header(),
                    declaration_of(word));
    case Sort::no_main:
      return format("{}#extension GL_{} : warn\n{}", glsl.header(), word, declaration_of(word));
    case Sort::oversized:
      return glsl.shader(format("uniform vec4 {}[4200];\nuniform int at;\n", word),
                         format("gl_PointSize = {}[at].x; ", word));
    case Sort::looping:
      return glsl.shader(format("uniform {}int {};\n", glsl.es() ? "mediump " : "", word),
                         format("for (int i = 0; i < {0}; ++i) if (i * i == {0}) discard; ", word));
    case Sort::empty:
    case Sort::no_strings: return "";
    case Sort::directive: return glsl.shader("#error " + word + '\n');
    case Sort::long_directive:
      return glsl.shader(repeat("#error " + word + repeat(" no warning", 18) + "\n", 6).bytes);
    case Sort::unknown_name: return glsl.shader("", word + " = true; ");
    case Sort::many_names: return glsl.shader("", repeat(word + " = true;\n", 3).bytes);
    default: return glsl.shader(declaration_of(word));
  }
}

}  // namespace

std::vector<Text> strings_of(const Source& source, const gl::Capabilities& context,
                             const Stage& stage) {
  if (source.sort == Sort::no_strings) return {};
  return {text_of(source, context, stage)};
}

}  // namespace infolog::search
