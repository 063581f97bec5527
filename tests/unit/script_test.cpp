#include <random>

#include "harness/base/minimise.hpp"
#include "harness/base/text.hpp"
#include "harness/script/c_expressions.hpp"
#include "harness/script/c_statements.hpp"
#include "harness/script/premises.hpp"
#include "harness/script/shrink.hpp"
#include "tests/sandbox.hpp"

namespace infolog {
namespace {

constexpr int64_t kVertexShader = 0x8B31;
constexpr int64_t kCompileStatus = 0x8B81;

/// Writes scripts by hand.
struct Writer {
  Expr call(std::string name, std::vector<Expr> arguments) {
    script.push_back({.name = std::move(name), .id = ++ids, .arguments = std::move(arguments)});
    return {Op::result, ids};
  }
  Expr shader() { return call("glCreateShader", {{Op::constant, kVertexShader}}); }
  void compile(const Expr& shader, const std::string& source) {
    const Expr strings{Op::strings, 0, "", {{Op::text, 0, source}}};
    call("glShaderSource", {shader, {Op::number, 1}, strings, {Op::null}});
    call("glCompileShader", {shader});
  }
  Script checking_status(const Expr& shader) {
    const int64_t status = ++ids;
    call("glGetShaderiv", {shader, {Op::constant, kCompileStatus}, {Op::integer_buffer, status}});
    script.push_back({.kind = Record::Kind::check,
                      .name = "shader-log.compile.status",
                      .arguments = {{Op::integer_in, status}, {Op::number, 0}},
                      .broken = true});
    return script;
  }

  Script script;
  int64_t ids = 0;
};

size_t calls_of(const Script& script, std::string_view name) {
  return std::ranges::count(script, name, &Record::name);
}

TEST(Minimise, LeavesExactlyWhatIsNeeded) {
  for (std::minstd_rand random(1); random() % 200 != 0;) {
    std::vector<int> items(1 + random() % 100);
    std::iota(items.begin(), items.end(), 0);
    std::vector<int> needed;
    std::ranges::sample(items, std::back_inserter(needed), 1 + random() % 4, random);
    const auto attempt = [&](std::vector<int> candidate) -> std::optional<std::vector<int>> {
      if (!std::ranges::includes(candidate, needed)) return std::nullopt;
      return candidate;
    };
    ASSERT_EQ(minimise(items, attempt), needed);
  }
}

TEST(Shrink, KeepsWhatTheCheckRestsOnThoughItWouldFailWithoutIt) {
  Writer writer;
  const Expr shader = writer.shader();
  writer.compile(shader, "first");
  writer.compile(writer.shader(), "another");
  writer.compile(shader, "last");
  const std::string left =
      c_listing(shrink(writer.checking_status(shader), [](const Script&) { return true; }));
  EXPECT_THAT(left, testing::ContainsRegex("\"last\".*glCompileShader.*GL_COMPILE_STATUS"));
  EXPECT_THAT(left, Not(testing::AnyOf(HasSubstr("first"), HasSubstr("another"))));
}

TEST(Shrink, KeepsWhatProvokesTheFaultAndNothingElse) {
  for (std::minstd_rand random(2); random() % 50 != 0;) {
    Writer writer;
    const Expr shader = writer.shader();
    writer.compile(shader, "subject");
    for (size_t i = 5 + random() % 30; i > 0; --i) writer.compile(writer.shader(), "noise");
    const size_t needed = 1 + random() % 5;
    const Script original = writer.checking_status(shader);
    const Script left = shrink(
        original, [&](const Script& it) { return calls_of(it, "glCompileShader") > needed; });
    ASSERT_EQ(calls_of(left, "glCompileShader"), needed + 1);
    ASSERT_EQ(calls_of(left, "glShaderSource"), 1);
    ASSERT_EQ(left.back().kind, Record::Kind::check);
  }
}

TEST(Premises, ChangeWithTheSourceThatWasCompiledAndNotWithALaterOne) {
  const auto premises = [](const std::string& compiled, const std::string& later) {
    Writer writer;
    const Expr shader = writer.shader();
    writer.compile(shader, compiled);
    writer.compile(shader, later);
    writer.script.pop_back();
    return premises_of(writer.checking_status(shader));
  };
  EXPECT_EQ(premises("a", "b"), premises("a", "c"));
  EXPECT_NE(premises("a", "b"), premises("c", "b"));
}

TEST(Premises, ChangeIfADeletedNameCouldHaveBeenGivenOutAgain) {
  Writer writer;
  const Expr shader = writer.shader();
  writer.shader();
  writer.call("glDeleteShader", {shader});
  Script script = writer.checking_status(shader);
  const uint64_t created_before = premises_of(script);
  std::swap(script[1], script[2]);
  EXPECT_NE(premises_of(script), created_before);
}

/// A program is linked if `links`, made current, deleted, and let go while feedback is active or
/// not.
uint64_t premises_of_deleted_program(bool links, bool ends_feedback) {
  Writer writer;
  const Expr program = writer.call("glCreateProgram", {});
  links ? writer.call("glLinkProgram", {program}) : writer.call("glFlush", {});
  writer.call("glUseProgram", {program});
  writer.call("glDeleteProgram", {program});
  writer.call("glBeginTransformFeedback", {});
  writer.call(ends_feedback ? "glEndTransformFeedback" : "glFlush", {});
  writer.call("glUseProgram", {{Op::number, 0}});
  writer.call("glEndTransformFeedback", {});
  return premises_of(writer.checking_status(program));
}

TEST(Premises, ChangeWithWhatKeptADeletedProgramAndWhatLetItGo) {
  EXPECT_NE(premises_of_deleted_program(true, true), premises_of_deleted_program(false, true));
  EXPECT_NE(premises_of_deleted_program(true, true), premises_of_deleted_program(true, false));
}

TEST(CPrinter, RollsRepeatedRecordsIntoALoop) {
  Writer writer;
  for (int i = 0; i < 300; ++i) writer.compile(writer.shader(), "alike");
  const std::string listing = c_listing(writer.script);
  EXPECT_THAT(listing, testing::StartsWith("for (int i = 0; i < 300; i++) {\n"));
  EXPECT_LE(split_lines(listing).size(), 6);
}

std::string random_source(std::minstd_rand& random) {
  constexpr std::string_view kPieces[] = {"\n", "\r\n", "\\", "\"", "?\?/", "%s",  "*/",
                                          " ",  "word", "7",  "\t", "\xFF", "\x01"};
  std::string text;
  for (size_t i = random() % 80; i > 0; --i) {
    const std::string_view piece = kPieces[random() % std::size(kPieces)];
    for (size_t copies = random() % 30 == 0 ? 60 : 1; copies > 0; --copies) text += piece;
  }
  return text;
}

using CText = Sandbox;

TEST_F(CText, IsTheSameBytesOnceCompiled) {
  std::minstd_rand random(3);
  CExpressions c;
  std::string statements;
  std::string expected;
  for (int i = 0; i < 200; ++i) {
    const std::string text = random_source(random);
    statements += wrap_statement(format("puts({});", c.print({Op::text, 0, text})), 2);
    expected += text + '\n';
  }
  for (const std::string_view line : split_lines(statements)) ASSERT_LE(line.size(), 100) << line;
  write("a.c", format("#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n{}"
                      "int main(void) {{\n{}}}\n",
                      c.helper_definitions(), statements));
  const Exit exit = shell("cc -trigraphs -Wall -Werror a.c && ./a.out");
  EXPECT_EQ(exit.out, expected) << exit.err;
}

TEST(ScriptInJson, ComesBackTheSame) {
  std::minstd_rand random(4);
  Writer writer;
  for (int i = 0; i < 50; ++i) writer.compile(writer.shader(), random_source(random));
  infolog::Run run = load_results(kSourceTree / "tests/data/format-1.json");
  const Script& script = run.targets.at(0).results.at(0).script =
      writer.checking_status(writer.shader());
  EXPECT_TRUE(parse_results(results_json(run)).targets.at(0).results.at(0).script == script);
}

}  // namespace
}  // namespace infolog
