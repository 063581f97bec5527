#include "harness/probe/caller.hpp"

#include <csetjmp>
#include <csignal>
#include <future>
#include <thread>

namespace infolog {
namespace {

// There is one flag a code, so a driver that gives more than this will never stop.
constexpr int kMostErrorFlags = 32;
constexpr const char* kContextNames[] = {"MAIN", "SHARING", "DEBUGGING", "NO_ERROR", "ROBUST"};

const char* name_of(gl::ContextKind kind) { return kContextNames[static_cast<size_t>(kind)]; }

thread_local sigjmp_buf* fault_exit = nullptr;

void leave_fault(int signal) {
  if (fault_exit != nullptr) siglongjmp(*fault_exit, 1);
  std::signal(signal, SIG_DFL);  // Another thread's fault: let it happen again.
}

}  // namespace

void skip(std::string reason) { throw Stop{Verdict::skip, std::move(reason)}; }
void inconclusive(std::string reason) { throw Stop{Verdict::inconclusive, std::move(reason)}; }

Caller::Caller(gl::Session& session, Journal& journal, bool as_program)
    : session_(session), trace_(journal, as_program) {
  if (!as_program) return;
  trace_.statement(format("open_display({}, {});", session.display().code,
                          context().es ? "EGL_OPENGL_ES_API" : "EGL_OPENGL_API"));
  switch_to(gl::ContextKind::main);
}

void Caller::require(const gl::Need& need) const {
  if (!has(need)) skip(format("needs {}", need.what));
}

void Caller::miss_entry_point(const std::string& name) {
  if (missing_entry_point_.empty()) missing_entry_point_ = name;
  inconclusive("the driver has no entry point for " + name);
}

void Caller::enter(const gl::Session::Entry& entry, std::string_view before, std::string expression,
                   std::string_view after) {
  if (entry.address == nullptr) miss_entry_point(entry.name);
  trace_.statement(expression.insert(0, before).append(after));
  trace_.journal().enter(entry.name);
  may_have_errors_ = true;
}

unsigned Caller::drain() {
  const gl::Session::Entry& entry = session_.entry(gl::GetError.name, {});
  if (entry.address == nullptr) miss_entry_point(entry.name);
  trace_.journal().enter(entry.name);
  unsigned mask = 0;
  for (int i = 0; i < kMostErrorFlags; ++i) {
    const GLenum code = reinterpret_cast<decltype(&glGetError)>(entry.address)();
    if (code == GL_NO_ERROR) break;
    mask |= error_bit(code);
  }
  may_have_errors_ = false;
  out_of_memory_ |= (mask & error_bit(GL_OUT_OF_MEMORY)) != 0;
  // The robust context is there to be lost.
  context_lost_ |= (mask & error_bit(GL_CONTEXT_LOST)) != 0 && current_ != gl::ContextKind::robust;
  return mask;
}

unsigned Caller::drain_or_stop() {
  const unsigned mask = drain();
  if (out_of_memory_ || context_lost_) inconclusive("GL's state is undefined");
  return mask;
}

std::optional<std::string> Caller::recover() {
  if (may_have_errors_ && !context_lost_ && !trace_.journal().fault_caught()) drain();
  const bool was_lost = std::exchange(context_lost_, false);
  if (!std::exchange(out_of_memory_, false) && !was_lost) return std::nullopt;
  forget_stock();
  if (!was_lost) return "the driver ran out of memory";
  session_.replace_contexts();
  return "the context was lost";
}

Errors Caller::errors() {
  std::string name = trace_.variable("int", "errors");
  trace_.statement(name + " = drain_errors();");
  return {drain_or_stop(), std::move(name)};
}

void Caller::forget_errors() {
  if (!may_have_errors_) return;
  trace_.statement("drain_errors();");
  drain_or_stop();
}

void Caller::pause() {
  trace_.statement("usleep(10000);");
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

Pointer Caller::memory(size_t size) {
  // Another driver's binary may be far larger than this one's.
  const std::string room = format("[{}]", std::max(size, kLogLimit));
  return {memory_.emplace_back(size).data(), trace_.variable("_Alignas(8) char", "memory", room)};
}

Int Caller::named(std::string_view stem, const Int& value) {
  Int variable(value.value, trace_.variable("long", stem));
  trace_.statement(variable.code + " = " + value.spelled() + ';');
  return variable;
}

void Caller::on_exit(const Int& object, Sharing sharing, std::function<void()> undo) {
  undo_.push_back({object.code, sharing, std::move(undo)});
}

void Caller::cancel_on_exit(const Int& object) {
  for (Undo& undo : undo_) {
    if (undo.object == object.code) undo.action = nullptr;
  }
}

void Caller::undo_since(size_t first, bool shared_too) {
  for (size_t i = undo_.size(); i > first; --i) {
    if (!shared_too && undo_[i - 1].sharing == Sharing::shared) continue;
    if (const auto action = std::exchange(undo_[i - 1].action, nullptr)) action();
  }
}

void Caller::clean_up() {
  undo_since(0, true);
  undo_.clear();
}

Int Caller::stock(std::string_view stem, const std::string& what,
                  const std::function<Int()>& make) {
  if (current_ != gl::ContextKind::main || trace_.as_program()) return make();
  if (const auto found = session_.stock.find(what); found != session_.stock.end()) {
    std::string name = trace_.variable("GLuint", stem);
    trace_.statement(format("{} = /* made earlier: {} */;", name, what));
    return {found->second, std::move(name)};
  }
  Int name = make();
  cancel_on_exit(name);
  session_.stock[what] = name.value;
  return name;
}

bool Caller::switch_to(gl::ContextKind kind) {
  current_ = kind;
  trace_.statement(format("use_context({}, (const EGLint[]){{{:#x}}});", name_of(kind),
                          fmt::join(session_.attributes_for(kind), ", ")));
  may_have_errors_ = true;
  return session_.make_current(kind);
}

void Caller::return_to_main_context() { context_lost_ |= !switch_to(gl::ContextKind::main); }

void Caller::release() {
  trace_.statement("release_context();");
  session_.release();
}

void Caller::visit(gl::ContextKind kind, const std::function<void()>& body,
                   const std::function<void()>& leave) {
  const size_t first = undo_.size();
  bool is_current = false;
  const auto finish = [&] {
    undo_since(first, kind != gl::ContextKind::sharing);
    // Each context has its own error flags, and OUT_OF_MEMORY may be among them.
    if (is_current && may_have_errors_ && !trace_.journal().fault_caught()) drain();
    leave();
  };
  try {
    constexpr const char* kWanted[] = {"main", "sharing", "debug", "no-error", "robust"};
    is_current = switch_to(kind);
    if (!is_current) {
      skip(format("needs a {} context", kWanted[static_cast<size_t>(kind)]));
    }
    body();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

void Caller::in_context(gl::ContextKind kind, const std::function<void()>& body) {
  visit(kind, body, [&] { return_to_main_context(); });
}

void Caller::on_thread(gl::ContextKind kind, const std::function<void()>& body) {
  const bool moves = kind == gl::ContextKind::main;
  if (moves) release();
  std::future<void> outcome;
  try {
    outcome = std::async(std::launch::async, [&] {
      trace_.statement("/* on a new thread */");
      visit(kind, body, [&] {
        release();
        trace_.statement("/* on the first thread */");
      });
    });
    outcome.wait();
  } catch (const std::system_error&) {
    // No thread was started; `outcome` stays empty.
  }
  if (moves) return_to_main_context();
  current_ = gl::ContextKind::main;
  may_have_errors_ = true;
  if (!outcome.valid()) inconclusive("no thread could be started");
  outcome.get();
}

void Caller::without_context(const std::function<void()>& body) {
  release();
  body();
  return_to_main_context();
}

void Caller::destroy_context(gl::ContextKind kind) {
  trace_.statement(format("destroy_context({});", name_of(kind)));
  session_.destroy(kind);
}

// A fresh process for each such call would cost more than all the other cases together. The jump
// may leave the driver in any state, so only other undefined cases run in this process afterwards.
bool Caller::survives(const std::function<void()>& body) {
  struct sigaction catcher {};
  struct sigaction previous {};
  catcher.sa_handler = leave_fault;
  sigaction(SIGSEGV, &catcher, &previous);
  const auto restore = [&previous](sigjmp_buf*) {
    fault_exit = nullptr;
    sigaction(SIGSEGV, &previous, nullptr);
  };
  sigjmp_buf exit;
  const std::unique_ptr<sigjmp_buf, decltype(restore)> guard(&exit, restore);
  if (sigsetjmp(exit, 1) != 0) {
    trace_.journal().mark_fault_caught();
    return false;
  }
  fault_exit = &exit;
  body();
  return true;
}

}  // namespace infolog
