#include "cli/shaders/compile_sample.hpp"

#include "cases/checks/reading.hpp"
#include "cli/shaders/numbered_copy.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"
#include "harness/results/diagnostics.hpp"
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

bool is_good(Probe& probe, const Object& object) { return status(probe, object).value == GL_TRUE; }

/// Whether a trivial shader with this #version compiles. Drivers accept many more versions than
/// their GL version promises.
bool has_language(Probe& probe, const std::string& version) {
  static std::map<std::string, bool> accepted;
  if (!accepted.contains(version))
    accepted[version] = is_good(
        probe,
        compile_bytes(probe, kVertex, version + "\nvoid main() { gl_Position = vec4(0.0); }\n"));
  return accepted[version];
}

std::vector<Diagnostic> diagnostics_of(Probe& probe, const Stage& stage, std::string_view source) {
  return parse_diagnostics(checked_log(probe, compile_bytes(probe, stage, source)).bytes);
}

/// Whether the driver has the lines of a warning and an error right in a plain source.
bool counts_plain_lines(Probe& probe) {
  static const bool is_right = [&] {
    const std::string source = Glsl(probe.context()).header() +
                               "#extension GL_no_such : warn\n\nconst bool wrong = unknown;\n";
    return std::ranges::all_of(diagnostics_of(probe, kVertex, source), [](const Diagnostic& it) {
      return !it.line || it.line == (it.warning ? 2 : 4);
    });
  }();
  return is_right;
}

Message message_for(const Diagnostic& diagnostic, std::optional<int> line) {
  Message message{.is_warning = diagnostic.warning, .text = diagnostic.text};
  if (diagnostic.line.value_or(0) == 0 && diagnostic.string.value_or(0) == 0 && !line)
    return message;
  if (line) {
    message.line = *line;
    message.column = diagnostic.column;
  } else {
    message.claimed = format(
        "line {}{}", diagnostic.line.value_or(0),
        diagnostic.string.value_or(0) == 0 ? "" : format(" of string {}", *diagnostic.string));
  }
  return message;
}

/// A message may give the line of an earlier declaration in its text.
bool say_the_same(const Diagnostic& one, const Diagnostic& other) {
  const auto words_of = [](std::string text) { return std::erase_if(text, is_digit), text; };
  return one.warning == other.warning && words_of(one.text) == words_of(other.text);
}

std::vector<Message> messages_in(Probe& probe, const std::string& log, const ShaderText& shader) {
  const std::vector<Diagnostic> said = parse_diagnostics(log);
  std::vector<std::optional<int>> lines(said.size());
  const bool has_lines =
      std::ranges::any_of(said, [](const Diagnostic& it) { return it.line.has_value(); });
  if (has_lines && (has_doubtful_numbers(shader.source) || !counts_plain_lines(probe))) {
    const std::string version = version_line(shader.source).value_or("");
    const bool is_old =
        !probe.context().es && version < "#version 200" && version != "#version 100";
    const NumberedCopy copy(shader.source, is_old);
    const std::vector<Diagnostic> again =
        diagnostics_of(probe, stage_named(shader.stage), copy.text);
    if (std::ranges::equal(said, again, say_the_same))
      std::ranges::transform(again, lines.begin(), [&](const Diagnostic& it) {
        return copy.line_for(it.line.value_or(0));
      });
  } else if (has_lines) {
    // An unexpected end of the source may be put one line past it.
    const int last = static_cast<int>(split_lines(shader.source).size());
    for (size_t i = 0; i < said.size(); ++i) {
      const int line = said[i].line.value_or(0);
      if (line > 0 && line <= last + 1 && last > 0 && said[i].string.value_or(0) == 0 &&
          said[i].path.empty())
        lines[i] = std::min(line, last);
    }
  }
  const std::map<int, int> joined = joined_lines(has_lines ? shader.source : "");
  std::vector<Message> messages;
  for (size_t i = 0; i < said.size(); ++i) {
    Message& message = messages.emplace_back(message_for(said[i], lines[i]));
    if (joined.contains(message.line)) {
      message.more_lines = joined.at(message.line) - message.line;
      message.column.reset();
    }
  }
  return messages;
}

/// Why the file may fail although its code is right.
std::string remark_on_failure(Probe& probe, const ShaderText& shader, const std::string& log) {
  if (is_utf16(shader.source))
    return "the file has a UTF-16 byte-order mark; save it as UTF-8 without one";
  if (contains(shader.source, "include") &&
      std::ranges::count(logical_lines(shader.source), "include", &LogicalLine::directive) > 0)
    return "the driver got the #include as it stands; with -I DIR, infolog follows it";
  if (!shader.source.starts_with(kByteOrderMark)) return "";
  const Object plain = compile_bytes(probe, stage_named(shader.stage),
                                     std::string_view(shader.source).substr(kByteOrderMark.size()));
  if (!is_good(probe, plain) && checked_log(probe, plain).bytes == log) return "";
  return "the driver trips on the byte-order mark at the start of the file; save it without one";
}

/// Fills in the result. Nothing if the target lacks the stage or the version.
std::optional<Object> compile_users(Probe& probe, const ShaderText& shader, Result& result) {
  const Stage& stage = stage_named(shader.stage);
  const std::optional<std::string> version = version_line(shader.source);
  result.verdict = Verdict::skip;
  if (!probe.has(stage.need)) {
    result.reason = format("needs {}", stage.need.what);
  } else if (version && !has_language(probe, *version)) {
    result.reason =
        version->empty() ? "needs a language version that has no #version" : "needs " + *version;
  }
  if (!result.reason.empty()) return std::nullopt;
  Object object = compile_bytes(probe, stage, shader.source);
  result.verdict = Verdict::pass;
  result.accepted = is_good(probe, object);
  result.log = check_every_read(probe, object).bytes;
  result.messages = messages_in(probe, result.log, shader);
  if (result.accepted == false) result.reason = remark_on_failure(probe, shader, result.log);
  return object;
}

void build_users(Probe& probe, const Sample& sample, Result& result) {
  if (sample.shaders.size() == 1) {
    if (!compile_users(probe, sample.shaders.front(), result)) skip(result.reason);
    return;
  }
  std::vector<Object> compiled;
  for (const ShaderText& shader : sample.shaders) {
    const std::optional<Object> object = compile_users(probe, shader, result.stages.emplace_back());
    if (object && result.stages.back().accepted == true) compiled.push_back(*object);
  }
  if (std::ranges::count(result.stages, Verdict::skip, &Result::verdict) ==
      std::ssize(result.stages))
    skip(result.stages.front().reason);
  if (compiled.size() < sample.shaders.size()) return;
  const Object program = link(probe, shader_getter(), compiled);
  result.accepted = is_good(probe, program);
  result.log = check_every_read(probe, program).bytes;
  // A line in a link's log does not say which of the shaders it is in.
  for (const Diagnostic& diagnostic : parse_diagnostics(result.log))
    result.messages.push_back(message_for(diagnostic, std::nullopt));
}

void build_mistake(Probe& probe, const Sample& sample, Result& result) {
  probe.require(kPortable);
  const Dialect dialect = dialect_for(probe.context().profile, probe.context().language_text);
  if (dialect == Dialect::glsl_120) probe.require(need::compatibility);
  std::vector<Object> objects;
  for (const ShaderText& shader : sample.shaders) {
    const std::optional<std::string> text = in_dialect(shader.source, dialect);
    if (!text) skip("needs GLSL 3.30 or ESSL 3.00");
    objects.push_back(compile_bytes(probe, stage_named(shader.stage), *text));
  }
  const auto are_good = [&] {
    return std::ranges::all_of(objects, [&](const Object& it) { return is_good(probe, it); });
  };
  if (are_good()) {
    // Even a lone shader is linked: ES may leave a mistake until then.
    const Glsl glsl = Glsl(probe.context()).in_version(version_of(dialect));
    objects.push_back(objects.size() == 1 ? link_with_partner(probe, objects[0], glsl)
                                          : link(probe, shader_getter(), objects));
  }
  result.accepted = are_good();
  for (const Object& object : objects) result.log += checked_log(probe, object).bytes;
}

}  // namespace

Result run_sample(Probe& probe, const Sample& sample) {
  Result built;
  probe.attempt([&] {
    probe.require(need::shaders);
    probe.require(need::compiler);
    (sample.portable ? build_mistake : build_users)(probe, sample, built);
  });
  Result result = probe.finish();
  result.log = std::move(built.log);
  result.accepted = built.accepted;
  result.messages = std::move(built.messages);
  result.stages = std::move(built.stages);
  if (result.reason.empty()) result.reason = std::move(built.reason);
  return result;
}

}  // namespace infolog
