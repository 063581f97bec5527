// Builds that a shader cache can answer.
#include "cases/checks/staleness.hpp"
#include "cases/families.hpp"
#include "cases/life_cycle/rebuilding.hpp"

namespace infolog {
namespace {

/// A cache that remembers only whether a source compiled would lose the message.
void repeats_failure(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  Object first = create(probe, getter);
  Object second = built(probe, getter, Outcome::success);
  for (Object* shader : {&first, &second, &second}) {
    arrange(probe, *shader, Outcome::failure, word);
    build(probe, *shader);
    expect_status(probe, *shader, Outcome::failure);
    probe.expect("glsl.error-directive.text-in-log"_rule, "the log",
                 mentions(checked_log(probe, *shader), word));
  }
}

void status_follows_cached_builds(Probe& probe, const Getter& getter) {
  const std::string word = probe.unique_word();
  Object object = create(probe, getter);
  for (const Outcome outcome :
       {Outcome::success, Outcome::failure, Outcome::success, Outcome::failure}) {
    arrange(probe, object, outcome, word);
    build(probe, object);
    expect_status(probe, object, outcome);
    checked_log(probe, object);
  }
}

/// A source without #version is in another language there, and has another value for GL_ES.
void other_api_does_not_answer(Probe& probe, const Getter& getter) {
  const auto status_of = [&](const std::string& test, const std::string& word) {
    const std::string source = format("{} GL_ES\n#error\n#endif\n{}{}", test, declaration_of(word),
                                      Glsl(probe.context()).in_version(100).main());
    return status(probe, compile(probe, getter, kVertex, {source}));
  };
  for (const std::string test : {"#ifdef", "#ifndef"}) {
    const std::string word = probe.unique_word();
    probe.in_context(ContextKind::other_api, [&] { status_of(test, word); });
    const Int usual = status_of(test, probe.unique_word());
    probe.expect(status_rule(Kind::shader),
                 "COMPILE_STATUS, against that of a source not seen before",
                 is(status_of(test, word), usual));
  }
}

}  // namespace

void add_cache_cases(Catalog& catalog) {
  using enum Outcome;
  const Rules overwrites = {overwrite_rule(Kind::shader), overwrite_rule(Kind::program),
                            overwrite_rule(Kind::pipeline)};

  const Rules statuses = {status_rule(Kind::shader), status_rule(Kind::program)};

  catalog.family("cache", replaces_log)
      .add({
          {.description = {"stale_log",
                           "Only the last log remains after a failed build, then a good one that "
                           "the driver has seen before.",
                           overwrites, kCompiled},
           .first = failure,
           .second = success,
           .cache = Cache::warm},
          {.description = {"stale_failure",
                           "Only the last log remains after a failed build, then another failure "
                           "that the driver has seen before.",
                           overwrites, kCompiled},
           .first = other_failure,
           .second = failure,
           .cache = Cache::warm},
      });
  catalog.family("cache").add({
      {{"repeated_failure",
        "The same bad source gets its message in each of three compiles.",
        {"glsl.error-directive.text-in-log"_rule, status_rule(Kind::shader)},
        kShaders},
       repeats_failure},
      {{"status", "The status is right when a good and a bad build alternate.", statuses,
        kCompiled},
       status_follows_cached_builds},
      {{"other_api",
        "A source that a context of the other API has compiled gets this API's status.",
        {status_rule(Kind::shader)},
        kShader},
       other_api_does_not_answer},
  });
}

}  // namespace infolog
