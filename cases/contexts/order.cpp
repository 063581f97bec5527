// Whichever query comes first after a build, it sees the finished build.
#include "cases/checks/first_look.hpp"
#include "cases/families.hpp"

namespace infolog {
namespace {

void allow_threads(Probe& probe) {
  const auto& hint = probe.context().has("GL_KHR_parallel_shader_compile")
                         ? gl::MaxShaderCompilerThreadsKHR
                         : gl::MaxShaderCompilerThreadsARB;
  probe.call(hint, 4);
  probe.on_exit(Probe::Sharing::local, [&probe, &hint] { probe.call(hint, 0xFFFFFFFF); });
}

struct Row {
  Description description;
  FirstLook first;
  bool parallel = false;
};

/// Compares the first query after a build with the same query repeated after glFinish.
void waits_for_build(Probe& probe, const Getter& getter, const Row& row) {
  if (row.parallel) allow_threads(probe);
  const auto build_and_ask = [&](Object& object, Outcome outcome) {
    rebuild(probe, object, outcome);
    expect_first_look_waits(probe, object, row.first, [&] {
      status(probe, object);
      probe.call(gl::Finish);
      checked_log(probe, object);
    });
  };
  Object untouched = create(probe, getter);
  for (const Outcome outcome : {Outcome::failure, Outcome::success, Outcome::failure}) {
    build_and_ask(untouched, outcome);
  }
  Object asked_while_new = create(probe, getter);
  take_look(probe, asked_while_new, row.first);
  build_and_ask(asked_while_new, Outcome::failure);
}

void completes(Probe& probe, const Getter& getter) {
  allow_threads(probe);
  Object object = create(probe, getter);
  const auto expect_complete = [&](std::string_view what) {
    probe.expect("parallel.completion-status"_rule, what,
                 is(query(probe, object, GL_COMPLETION_STATUS_KHR).number(), GL_TRUE));
  };
  expect_complete("COMPLETION_STATUS of a new object");
  for (const Outcome outcome : {Outcome::failure, Outcome::success}) {
    rebuild(probe, object, outcome);
    status(probe, object);
    checked_log(probe, object);
    // A driver may finish the back end's work later than it knows the status, so give it time.
    for (int wait = 0;
         wait < 200 && query(probe, object, GL_COMPLETION_STATUS_KHR).number().value == GL_FALSE;
         ++wait) {
      probe.pause();
    }
    expect_complete("COMPLETION_STATUS after the status was read");
  }
}

}  // namespace

void add_order_cases(Catalog& catalog) {
  const Rules waits = {"order.query-waits"_rule};
  const Needs parallel = {need::parallel_compile};
  catalog.family("order", waits_for_build)
      .add({
          {{"log_first", "A read straight after a build sees that build.", waits}, FirstLook::log},
          {{"cut_log_first", "A truncated read straight after a build sees that build.", waits},
           FirstLook::cut_log},
          {{"length_first",
            "A length query straight after a build sees that build.",
            {waits[0], "any-log.length.includes-nul"_rule}},
           FirstLook::length},
          {{"status_first", "A status query straight after a build sees that build.", waits},
           FirstLook::status},
          {.description = {"parallel_log_first",
                           "With compiler threads, a read waits for the build.", waits, kCompiled,
                           parallel},
           .first = FirstLook::log,
           .parallel = true},
          {.description = {"parallel_length_first",
                           "With compiler threads, a length query waits for the build.", waits,
                           kCompiled, parallel},
           .first = FirstLook::length,
           .parallel = true},
          {.description = {"parallel_status_first",
                           "With compiler threads, a status query waits for the build.", waits,
                           kCompiled, parallel},
           .first = FirstLook::status,
           .parallel = true},
      });
  catalog.family("order").add({
      {{"completion",
        "COMPLETION_STATUS is TRUE before a build, and once it is over.",
        {"parallel.completion-status"_rule},
        kCore,
        parallel},
       completes},
  });
}

}  // namespace infolog
