// The suite's own proof: every fault is reported under its rule, and no lawful driver fails.
#include "cases/catalog.hpp"
#include "fixtures/faulty/behaviour.hpp"
#include "harness/base/text.hpp"
#include "tests/reproducer.hpp"

namespace infolog {
namespace {

using faulty::Behaviour;

std::string with_what_it_needs(const Behaviour& behaviour, const std::string& selected) {
  return behaviour.needs.empty() ? selected : format("{},{}", selected, behaviour.needs);
}

/// Options that select the cases which cite the rule: first the table's, of this subject if it has
/// any, and then the search's, which take longer.
std::array<std::string, 2> cases_for(std::string_view rule, std::string_view subject) {
  std::string own;
  std::string all;
  std::string search;
  for (const Case& any : all_cases()) {
    if (std::ranges::none_of(any.rules, [&](const Rule& it) { return it.id == rule; })) continue;
    const bool is_search = matches_any({"*.sequence.*", "*.source.*"}, any.id);
    (is_search ? search : all) += " --case " + any.id;
    if (!is_search && any.id.starts_with(subject)) own += " --case " + any.id;
  }
  return {own.empty() ? all : own, search};
}

class Fault : public Sandbox, public testing::WithParamInterface<Behaviour> {};

TEST_P(Fault, IsReportedOnEachGetterAndReproduced) {
  const Behaviour& fault = GetParam();
  if (fault.profile == "es" && !has("llvmpipe", "es")) GTEST_SKIP() << "this Mesa has no OpenGL ES";
  const Rule* rule = find_rule(fault.rule);
  ASSERT_NE(rule, nullptr);
  std::string selected;
  std::string example;
  for (const auto& [subject, bit] : faulty::kSubjects) {
    if ((fault.subjects & bit) == 0) continue;
    selected = with_what_it_needs(fault, format("{}@{}", fault.name, subject));
    example.clear();
    for (const std::string& cases : cases_for(rule->id, subject)) {
      if (cases.empty() || !example.empty()) continue;
      const Target target =
          run_faulty(selected, format("--profile {}{}", fault.profile, cases)).targets.at(0);
      for (const Result& result : target.results) {
        if (result.breaks(rule->id)) example = result.id;
      }
    }
    ASSERT_NE(example, "") << "no case that cites " << rule->id << " sees " << selected;
    if (is_mandatory(rule->strength)) {
      EXPECT_EQ(last.status, 1) << selected;
    }
  }

  const Reproducer program(*this, format("{} {} --profile {}", example, kFaulty, fault.profile),
                           "INFOLOG_FAULT=" + selected);
  RecordProperty("lines", std::to_string(std::ranges::count(program.source, '\n')));
  EXPECT_TRUE(shows_fault(program.run())) << program.source;
  const Exit mended = program.run(format("INFOLOG_FAULT={}", fault.needs));
  EXPECT_EQ(mended.status, 0) << mended.out << mended.err << program.source;
}

class ConformantVariant : public Sandbox, public testing::WithParamInterface<Behaviour> {};

TEST_P(ConformantVariant, NeverFails) {
  const Behaviour& lawful = GetParam();
  if (lawful.profile == "es" && !has("llvmpipe", "es")) {
    GTEST_SKIP() << "this Mesa has no OpenGL ES";
  }
  const std::string profiles =
      lawful.profile == "es" ? "--profile es" : "--profile compat --profile es";
  for (const Target& target :
       run_faulty(with_what_it_needs(lawful, std::string(lawful.name)), profiles).targets) {
    EXPECT_THAT(at_least(target, Verdict::error), IsEmpty()) << last.out;
    EXPECT_FALSE(at_least(target, Verdict::pass).empty());
  }
  EXPECT_EQ(last.status, 0) << last.err;
}

std::string name_of_test(const testing::TestParamInfo<Behaviour>& info) {
  return std::string(info.param.name);
}

INSTANTIATE_TEST_SUITE_P(All, Fault, testing::ValuesIn(faulty::all_faults()), name_of_test);
INSTANTIATE_TEST_SUITE_P(All, ConformantVariant, testing::ValuesIn(faulty::conformant_variants()),
                         name_of_test);

class LawfulDriver : public Sandbox {};

// Without this, a fault's test could pass on a breach that is there anyway.
TEST_F(LawfulDriver, BreaksNothing) {
  for (const Target& target : run_faulty("", "").targets) {
    EXPECT_THAT(at_least(target, Verdict::warn), IsEmpty()) << last.out;
  }
}

TEST_F(LawfulDriver, KnownFormatsAreJudgedAndOthersAreNot) {
  const std::string options = "--profile core --case shader.line.vertex";
  for (const std::string format :
       {"nvidia", "glslang", "apple", "amd", "adreno", "mali", "vivante"}) {
    EXPECT_EQ(run_faulty(format + "_format", options).targets[0].results[0].verdict, Verdict::pass)
        << format;
    EXPECT_EQ(run_faulty(format + "_format,lines_from_zero", options).targets[0].results[0].verdict,
              Verdict::fail)
        << format;
  }
  for (const std::string format : {"unknown", "look_alike"}) {
    EXPECT_EQ(run_faulty(format + "_format", options).targets[0].results[0].verdict,
              Verdict::inconclusive)
        << format;
  }
}

TEST_F(LawfulDriver, ACapOnLogsIsAWarning) {
  EXPECT_EQ(run_faulty("logs_end_at_4_kib", "--profile core --case shader.directive.very_long")
                .targets[0]
                .results[0]
                .verdict,
            Verdict::warn);
}

TEST_F(LawfulDriver, AWarningAtLinkIsFoundInEveryStage) {
  for (const Target& target :
       run_faulty("warns_at_link", "--case 'shader.extension.warn_*'").targets) {
    for (const Stage& stage : kStages) {
      const Result& result = result_of(target, format("shader.extension.warn_{}", stage.name));
      if (result.reason == "needs mesh shaders") continue;
      EXPECT_EQ(result.verdict, Verdict::pass) << target.id << stage.name;
    }
  }
}

TEST_F(LawfulDriver, ChattyLogsDoNotHideStaleText) {
  for (const std::string chatty : {"banner_always", "names_and_timings", "text_on_success"}) {
    const infolog::Run run = run_faulty(
        "link_appends," + chatty, "--profile core --case program.overwrite.failure_then_success");
    EXPECT_THAT(broken_rules(run.targets[0]), ElementsAre("program-log.link.overwrites")) << chatty;
  }
}

}  // namespace
}  // namespace infolog
