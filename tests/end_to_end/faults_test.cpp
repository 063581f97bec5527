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

class Fault : public Sandbox, public testing::WithParamInterface<Behaviour> {
 protected:
  void SetUp() override {
    if (GetParam().profile == "es" && !has("llvmpipe", "es"))
      GTEST_SKIP() << "this Mesa has no OpenGL ES";
    for (const auto& [subject, bit] : faulty::kSubjects) {
      if ((GetParam().subjects & bit) != 0) subjects.push_back(subject);
    }
  }

  static std::string planted_on(std::string_view subject) {
    return with_what_it_needs(GetParam(), format("{}@{}", GetParam().name, subject));
  }

  /// A case that cites the fault's rule and finds it broken, or nothing.
  std::optional<Result> case_that_shows_it(std::string_view subject,
                                           std::string_view options = "") {
    const Behaviour& fault = GetParam();
    std::optional<Result> example;
    for (const std::string& cases : cases_for(fault.rule, subject)) {
      if (cases.empty() || example) continue;
      const Target target = run_faulty(planted_on(subject),
                                       format("{} --profile {}{}", options, fault.profile, cases))
                                .targets.at(0);
      for (const Result& result : target.results) {
        if (result.breaks(fault.rule)) example = result;
      }
    }
    return example;
  }

  std::vector<std::string_view> subjects;
};

TEST_P(Fault, IsReportedOnEachGetter) {
  const Rule* rule = find_rule(GetParam().rule);
  ASSERT_NE(rule, nullptr);
  // An excused failure is not run again and shrunk, which would take most of the time.
  write("excused/all-flakes.txt", ".\n");
  for (const std::string_view subject : subjects) {
    const std::optional<Result> result = case_that_shows_it(subject, "--baseline excused");
    ASSERT_TRUE(result) << "no case that cites " << rule->id << " sees " << planted_on(subject);
    EXPECT_GE(result->verdict, verdict_for(rule->strength)) << planted_on(subject);
  }
}

TEST_P(Fault, TurnsTheRunRedAndHasAReproducer) {
  const Behaviour& fault = GetParam();
  const std::string example = case_that_shows_it(subjects.back()).value().id;
  EXPECT_TRUE(last.status == 1 || !is_mandatory(find_rule(fault.rule)->strength));
  const Reproducer program(*this, format("{} {} --profile {}", example, kFaulty, fault.profile),
                           "INFOLOG_FAULT=" + planted_on(subjects.back()));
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
