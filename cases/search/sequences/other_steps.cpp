// The steps that are to change no log: refused calls, reads, and changes to the context.
#include "cases/checks/refusing.hpp"
#include "cases/search/sequences/steps.hpp"

namespace infolog::search {
namespace {

using Sort = Source::Sort;

}  // namespace

void refuse_attachment(World& world, const Step& step) {
  if (!world.reports_errors()) return;
  const Int shader = world.object(shader_of(step.second)).name;
  const Commands& commands = world.setting.getter->commands;
  for (const Slot slot : {kFirstProgram, kSecondProgram}) {
    const Int program = world.object(slot).name;
    world.check_errors();
    const bool is_attached = world.model[slot].holds(shader_of(step.second));
    world.probe.call(is_attached ? commands.attach : commands.detach, program, shader);
    if (!world.probe.errors().any()) inconclusive("a wrong attachment was not refused");
  }
  world.model.refused_command();
}

void create_many_objects(World& world, const Step& step) {
  const Getter& getter = *world.setting.getter;
  // A driver may have room for only so many objects, so many unread logs, or so many bytes of them.
  const bool has_logs = step.second % 4 == 2;
  const int count =
      std::array{20, 260, 70, 20, 20, 260, 20, 20, 20, 260, 300, 2100}[step.second % 12];
  if (has_logs) world.compile(shader_of(step.first), wrong_source(world, 0));
  for (int i = 0; i < count; ++i) {
    if (has_logs) {
      object_quoting(world.probe, getter, repeat(repeat("long", 25) + " ", 10));
    } else {
      create(world.probe, getter.sibling(step.first % 2 == 0 ? Kind::shader : Kind::program));
    }
  }
  built(world.probe, getter, Outcome::failure);
}

void label(World& world, const Step& step) {
  if (!is_core_and_has(world, need::debug_output)) return;
  for (const Slot slot : world.model.existing()) {
    constexpr std::array kNamespaces = {GL_SHADER, GL_PROGRAM, GL_PROGRAM_PIPELINE};
    world.probe.call(gl::ObjectLabel, kNamespaces[static_cast<size_t>(kind_of(slot))],
                     world.object(slot).name, -1, Text(step.second % 2 == 0 ? "first" : "second"));
    // A driver may put a label in its messages, even in those that it already has.
    world.model.rename(slot);
  }
}

void refuse(World& world, const Step& step) {
  if (!world.reports_errors()) return;
  Probe& probe = world.probe;
  const Object& object = world.object(any_of(world, step.first));
  const bool has_other_kind = !object.getter->is_arb() && object.kind() != Kind::pipeline;
  const Object mistaken{has_other_kind ? &other_getter(*object.getter) : object.getter,
                        object.name};
  const Object nothing = never_generated(object);
  world.check_errors();
  world.require(expect_read_refused(probe, kNegativeSize, object, -1) &&
                expect_query_refused(probe, command_refusal(nothing), nothing) &&
                expect_refused(probe, command_refusal(nothing), [&] { build(probe, nothing); }));
  if (bad_name_is_specified(probe, *object.getter))
    world.require(expect_read_refused(probe, read_refusal(nothing), nothing));
  if (has_other_kind) {
    world.require(expect_read_refused(probe, kWrongKind, mistaken) &&
                  expect_query_refused(probe, kWrongKind, mistaken) &&
                  expect_refused(probe, kWrongKind, [&] { build(probe, mistaken); }));
  }
  world.model.refused_command();
}

void refuse_command(World& world, const Step& step) {
  if (!is_core_and_has(world, need::shaders) || !world.reports_errors()) return;
  Probe& probe = world.probe;
  const Int program = world.object(program_of(step.first)).name;
  const Int shader = world.object(shader_of(step.first)).name;
  const auto refuse = [&](const auto& function, const auto&... arguments) {
    probe.call(function, arguments...);
    if (!probe.errors().any()) inconclusive(format("a wrong {} was not refused", function.name));
  };
  world.check_errors();
  refuse(gl::ValidateProgram, shader);
  refuse(gl::UseProgram, shader);
  refuse(gl::DeleteProgram, shader);
  refuse(gl::DeleteShader, program);
  if (world.model[program_of(step.first)].status == false) refuse(gl::UseProgram, program);
  world.model.refused_command();
}

void read_sized(World& world, const Step& step) {
  const Slot slot = any_of(world, step.first);
  const Text log = world.check_log(slot);
  const std::vector<Int>& sizes = world.earlier_sizes;
  const Int base = step.second % 4 == 3 ? Int(step.second / 4 % 9)
                                        : sizes[sizes.size() - 1 - step.second / 12 % sizes.size()];
  checked_read(world.probe, world.object(slot), log, base + step.second % 4 % 3,
               std::array{Length::wanted, Length::null, Length::primed}[step.second / 4 % 3]);
}

void read_every_size(World& world, const Step& step) {
  constexpr int kLargest = 90;
  const Slot shader = shader_of(step.first);
  world.compile(shader, step.second % 2 == 0 ? world.new_source(Sort::non_ascii)
                                             : wrong_source(world, step.second));
  const Text log = world.check_log(shader);
  // Each form has its own sizes.
  for (int size = static_cast<int>(step.second / 2 % 2);
       size <= std::min<int64_t>(log.size().value, kLargest); size += 2)
    checked_read(world.probe, world.object(shader), log, size);
}

void read_without_query(World& world, const Step& step) {
  const Slot slot = any_of(world, step.first);
  const int size = std::array{kPlainBufferSize, 6, 1}[step.second % 3];
  const Captured first = get_log(world.probe, world.object(slot), Outputs(size), size);
  const Text log = world.check_log(slot);
  if (first.terminated().value == 0 || log.size().value >= size) return;
  world.require(world.probe.expect("order.query-waits"_rule, "the log that a first read got",
                                   reads(first.text, log)));
}

void change_context(World& world, const Step& step) {
  if (world.setting.context != ContextKind::main) return;
  Probe& probe = world.probe;
  // The current program and the pipelines belong to one context.
  world.use(std::nullopt);
  for (const Slot pipeline : {kFirstPipeline, kSecondPipeline}) world.erase(pipeline);
  world.check_all();
  const auto inputs_of_builds = [&] {
    std::vector<Int> answers;
    for (const Slot slot : world.model.existing()) {
      const GLenum name =
          kind_of(slot) == Kind::shader ? GL_SHADER_SOURCE_LENGTH : GL_ATTACHED_SHADERS;
      answers.push_back(query(probe, world.object(slot), name).number());
    }
    return answers;
  };
  const std::vector<Int> before = inputs_of_builds();
  probe.call(gl::Finish);
  const ContextKind other =
      world.context == ContextKind::main ? ContextKind::sharing : ContextKind::main;
  if (step.second % 2 == 1 && world.reports_errors()) {
    // Each context has its own error flags.
    world.raise_error();
    probe.switch_context(other);
    world.require(probe.expect("error.first-code-kept"_rule,
                               "the errors pending in the other context", none(probe.errors())));
    probe.switch_context(world.context);
    world.check_errors();
  }
  probe.switch_context(world.context = other);
  for (const Slot program : {kFirstProgram, kSecondProgram}) {
    if (world.model[program].status != true || !probe.has(need::shared_changes)) continue;
    world.use(program);
    probe.attributing_to("shared.log.visible-after-rebind"_rule, [&] {
      world.check_status(program);
      world.check_log(program);
    });
    world.use(std::nullopt);
  }
  // Little else is promised of what this context sees. Once it has seen all, the rules hold here.
  probe.attributing_to("shared.log.visible-after-finish"_rule, [&] { world.check_all(); });
  if (!std::ranges::equal(before, inputs_of_builds(), {}, &Int::value, &Int::value))
    inconclusive("the other context does not see the sources and attachments");
  // This is rare, since a new context is dear.
  if (other == ContextKind::main && step.second % 16 >= 14 && probe.has(need::shared_lifetime)) {
    probe.destroy_context(ContextKind::sharing);
    probe.attributing_to("shared.log.outlives-creator"_rule, [&] { world.check_all(); });
  }
}

void bind_buffers(World& world, const Step& /*step*/) {
  constexpr std::pair<GLenum, gl::Need> kTargets[] = {
      {GL_ARRAY_BUFFER, {"", 15, 20}},        {GL_PIXEL_PACK_BUFFER, {"", 21, 30}},
      {GL_PIXEL_UNPACK_BUFFER, {"", 21, 30}}, {GL_UNIFORM_BUFFER, {"", 31, 30}},
      {GL_COPY_WRITE_BUFFER, {"", 31, 30}},   {GL_QUERY_BUFFER, {"", 44}}};
  for (const auto& [target, need] : kTargets) {
    if (world.probe.has(need)) bind_new_buffer(world.probe, target);
  }
  world.model.other_command(std::nullopt);
}

void during_feedback(World& world, const Step& step) {
  if (!is_core_and_has(world, need::transform_feedback)) return;
  Probe& probe = world.probe;
  const Slot program = program_of(step.first);
  const ModelObject& modelled = world.model[program];
  if (modelled.capture != Capture::position || modelled.status != true) {
    world.link_pair(program, world.new_source(Sort::position), world.new_source(Sort::warning));
    world.set_capture(program, Capture::position);
    world.link(program);
  }
  // No control can be made while the feedback is active.
  world.check_all();
  world.use(program);
  if (world.model.current_program() != program) return;
  const Int buffer = bind_new_buffer(probe, GL_TRANSFORM_FEEDBACK_BUFFER);
  probe.call(gl::BufferData, GL_TRANSFORM_FEEDBACK_BUFFER, 64, nullptr, GL_STATIC_READ);
  probe.call(gl::BindBufferBase, GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  probe.call(gl::BeginTransformFeedback, NAMED(GL_POINTS));
  const auto end = [&probe] { probe.call(gl::EndTransformFeedback); };
  const int64_t undo = probe.on_exit(Probe::Sharing::local, end);
  if (probe.errors().any()) inconclusive("transform feedback did not start");
  world.model.other_command(std::nullopt);
  world.check_all();
  if (world.reports_errors()) {
    build(probe, world.object(program));
    if (!probe.errors().any()) inconclusive("a link during transform feedback was not refused");
    world.model.refused_command();
    probe.attributing_to("error.state-untouched"_rule, [&] { world.check_all(); });
  }
  probe.cancel_on_exit(undo);
  end();
}

}  // namespace infolog::search
