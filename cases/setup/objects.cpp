#include "cases/setup/objects.hpp"

namespace infolog {
namespace {

using Names = gl::Function<void(GLsizei, GLuint*)>;

Int generate_name(Probe& probe, const Names& command) {
  const Outputs outputs(0);
  return probe.capture(outputs, command, 1, outputs.number()).number();
}

void delete_generated(Probe& probe, const gl::Function<void(GLsizei, const GLuint*)>& command,
                      const Int& name) {
  probe.call(command, 1, Integers({name}).pointer());
}

void delete_name(Probe& probe, const Getter& getter, const Int& name) {
  if (getter.kind == Kind::pipeline) {
    delete_generated(probe, gl::DeleteProgramPipelines, name);
  } else {
    const Commands& commands = getter.commands;
    probe.call(getter.kind == Kind::shader ? commands.delete_shader : commands.delete_program,
               name);
  }
}

Object owned(Probe& probe, const Getter& getter, const Int& name, const Stage& stage = kVertex) {
  const auto sharing =
      getter.kind == Kind::pipeline ? Probe::Sharing::local : Probe::Sharing::shared;
  probe.on_exit(
      sharing, [&probe, &getter, name] { delete_name(probe, getter, name); }, name.expr().number);
  return {&getter, name, &stage};
}

const gl::Function<void(GLuint)>& binder(const Object& object) {
  return object.kind() == Kind::pipeline ? gl::BindProgramPipeline : object.getter->commands.use;
}

}  // namespace

Object create(Probe& probe, const Getter& getter, const Stage& stage) {
  if (getter.kind == Kind::shader) {
    return owned(probe, getter, probe.get(getter.commands.create_shader, stage.type), stage);
  }
  if (getter.kind == Kind::program) {
    return owned(probe, getter, probe.get(getter.commands.create_program));
  }
  Object pipeline = reserve_pipeline(probe, getter);
  probe.call(gl::BindProgramPipeline, pipeline.name);
  unuse(probe, pipeline);
  return pipeline;
}

Object reserve_pipeline(Probe& probe, const Getter& getter, const Names& command) {
  return owned(probe, getter, generate_name(probe, command));
}

Int bind_new_buffer(Probe& probe, GLenum target, const std::optional<Int>& name) {
  Int buffer = name ? *name : generate_name(probe, gl::GenBuffers);
  probe.on_exit(Probe::Sharing::local,
                [&probe, buffer] { delete_generated(probe, gl::DeleteBuffers, buffer); });
  probe.call(gl::BindBuffer, target, buffer);
  return buffer;
}

Object create_separable(Probe& probe, const Getter& getter, const Stage& stage,
                        const std::vector<Text>& source) {
  const Strings strings(source);
  return owned(probe, getter.sibling(Kind::program),
               probe.get(gl::CreateShaderProgramv, stage.type, strings.count(), strings.pointer()));
}

void destroy(Probe& probe, const Object& object) {
  probe.cancel_on_exit(object.name.expr().number);
  delete_name(probe, *object.getter, object.name);
}

void set_source(Probe& probe, const Object& shader, const std::vector<Text>& source) {
  // Even with a count of 0, the array must not be NULL.
  static const std::vector<Text> kUnread = {""};
  const Strings strings(source.empty() ? kUnread : source);
  probe.call(shader.getter->commands.source, shader.name, source.size(), strings.pointer(),
             nullptr);
}

void set_separable(Probe& probe, const Object& program, bool is_separable) {
  probe.call(gl::ProgramParameteri, program.name, GL_PROGRAM_SEPARABLE,
             is_separable ? NAMED(GL_TRUE) : NAMED(GL_FALSE));
}

void attach(Probe& probe, Object& program, const Object& shader) {
  probe.call(program.getter->commands.attach, program.name, shader.name);
  program.parts.push_back(shader.name);
}

void detach_all(Probe& probe, Object& program) {
  for (const Int& shader : std::exchange(program.parts, {})) {
    probe.call(program.getter->commands.detach, program.name, shader);
  }
}

void use(Probe& probe, const Object& object) {
  probe.call(binder(object), object.name);
  probe.on_exit(Probe::Sharing::local, [&probe, object] { unuse(probe, object); });
}

void unuse(Probe& probe, const Object& object) { probe.call(binder(object), 0); }

void build(Probe& probe, const Object& object) {
  probe.set_getter(object.getter->subject);
  const Commands& commands = object.getter->commands;
  switch (object.kind()) {
    case Kind::shader: return probe.call(commands.compile, object.name);
    case Kind::program: return probe.call(commands.link, object.name);
    case Kind::pipeline: return validate(probe, object);
  }
}

void validate(Probe& probe, const Object& object) {
  probe.set_getter(object.getter->subject);
  probe.call(object.kind() == Kind::pipeline ? gl::ValidateProgramPipeline
                                             : object.getter->commands.validate,
             object.name);
}

Object compile(Probe& probe, const Getter& getter, const Stage& stage,
               const std::vector<Text>& source) {
  Object shader = create(probe, getter.sibling(Kind::shader), stage);
  set_source(probe, shader, source);
  build(probe, shader);
  return shader;
}

Object link(Probe& probe, const Getter& getter, const std::vector<Object>& shaders) {
  Object program = create(probe, getter.sibling(Kind::program));
  for (const Object& shader : shaders) attach(probe, program, shader);
  build(probe, program);
  return program;
}

GLenum status_name(Kind kind) {
  if (kind == Kind::pipeline) return GL_VALIDATE_STATUS;
  return kind == Kind::shader ? GL_COMPILE_STATUS : GL_LINK_STATUS;
}

Captured query(Probe& probe, const Object& object, GLenum name) {
  probe.set_getter(object.getter->subject);
  const Outputs outputs(0);
  return probe.capture(outputs, object.getter->query, object.name, name, outputs.number());
}

Captured query_float_length(Probe& probe, const Object& object) {
  const Outputs outputs(0);
  return probe.capture(outputs, gl::GetObjectParameterfvARB, object.name, GL_INFO_LOG_LENGTH,
                       outputs.number());
}

Int status(Probe& probe, const Object& object) {
  return query(probe, object, status_name(object.kind())).number();
}

Int integer(Probe& probe, GLenum name) {
  const Outputs outputs(0);
  return probe.capture(outputs, gl::GetIntegerv, name, outputs.number()).number();
}

Int exists(Probe& probe, const Object& object) {
  return probe.get(object.kind() == Kind::shader ? gl::IsShader : gl::IsProgram, object.name);
}

Captured get_log(Probe& probe, const Object& object, const Outputs& outputs, const Int& size,
                 Length length) {
  probe.set_getter(object.getter->subject);
  const Pointer number = length == Length::null     ? nullptr
                         : length == Length::primed ? outputs.number_holding(2)
                                                    : outputs.number();
  return probe.capture(outputs, object.getter->log, object.name, size, number, outputs.text());
}

}  // namespace infolog
