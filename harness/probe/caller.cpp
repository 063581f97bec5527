#include "harness/probe/caller.hpp"

#include <csetjmp>
#include <csignal>
#include <future>
#include <thread>

#include "harness/base/text.hpp"

namespace infolog {
namespace {

// GL has one flag for each error code, so more than this means that glGetError never clears.
constexpr int kMostErrorFlags = 32;

thread_local sigjmp_buf* fault_exit = nullptr;

void on_segfault(int signal) {
  if (fault_exit != nullptr) siglongjmp(*fault_exit, 1);
  std::signal(signal, SIG_DFL);  // Another thread's fault: let it happen again.
}

}  // namespace

void skip(std::string reason) { throw Stop{Verdict::skip, std::move(reason)}; }
void inconclusive(std::string reason) { throw Stop{Verdict::inconclusive, std::move(reason)}; }

Caller::Caller(gl::Session& session, Journal& journal, Recording recording)
    : session_(session), journal_(journal), recording_(recording) {}

void Caller::require(const gl::Need& need) const {
  if (!has(need)) skip(format("needs {}", need.what));
}

void Caller::miss_entry_point(const std::string& name) {
  if (missing_entry_point_.empty()) missing_entry_point_ = name;
  inconclusive("the driver has no entry point for " + name);
}

void Caller::record(Record record) {
  if (recording_ == Recording::none) return;
  record.context = current_;
  record.thread = thread_;
  record.laps = laps_;
  if (is_replayable()) journal_.add_record(record);
  script_.push_back(std::move(record));
}

Expr Caller::expr_of(const Int& argument, bool may_be_enum) {
  constexpr int64_t kSmallestEnum = 0x500;
  if (!argument.origin && may_be_enum && argument.value >= kSmallestEnum)
    return {Op::constant, argument.value};
  return argument.expr();
}

void Caller::enter(const gl::Session::Entry& entry) {
  journal_.enter(entry.name);
  may_have_errors_ = true;
  if (entry.name == gl::LoseContextCHROMIUM.name) lost_on_purpose_ = current_;
}

Errors Caller::drain() {
  const gl::Session::Entry& entry = session_.entry(gl::GetError.name, {});
  if (entry.address == nullptr) miss_entry_point(entry.name);
  const int64_t id = new_id();
  record({.kind = Record::Kind::drain, .id = id});
  journal_.enter(entry.name);
  Errors errors{.first = {0, {Op::error, id}}, .second = {0, {Op::next_error, id}}};
  for (int i = 0; i < kMostErrorFlags; ++i) {
    const GLenum code = reinterpret_cast<decltype(&glGetError)>(entry.address)();
    if (code == GL_NO_ERROR) break;
    if (i < 2) (i == 0 ? errors.first : errors.second).value = code;
    errors.mask |= error_bit(code);
  }
  may_have_errors_ = false;
  out_of_memory_ |= (errors.mask & error_bit(GL_OUT_OF_MEMORY)) != 0;
  context_lost_ |= (errors.mask & error_bit(GL_CONTEXT_LOST)) != 0 && lost_on_purpose_ != current_;
  return errors;
}

std::optional<std::string> Caller::recover() {
  if (may_have_errors_ && !context_lost_ && !journal_.fault_caught()) drain();
  const bool was_lost = std::exchange(context_lost_, false);
  if (!std::exchange(out_of_memory_, false) && !was_lost) return std::nullopt;
  forget_stock();
  if (!was_lost) return "the driver ran out of memory";
  session_.replace_contexts();
  return "the context was lost";
}

Errors Caller::errors() {
  Errors errors = drain();
  if (out_of_memory_ || context_lost_) inconclusive("GL's state is undefined");
  return errors;
}

void Caller::clear_errors() {
  if (may_have_errors_) errors();
}

void Caller::pause() {
  record({.kind = Record::Kind::pause});
  std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

Pointer Caller::memory(const Int& size) {
  return {memory_.emplace_back(size.value).data(), {Op::memory, new_id(), "", {size.expr()}}};
}

int64_t Caller::on_exit(Sharing sharing, std::function<void()> undo, int64_t id) {
  undo_.push_back({id, sharing, current_, std::move(undo)});
  return id;
}

void Caller::cancel_on_exit(int64_t id) {
  for (Undo& undo : undo_) {
    if (undo.id == id) undo.action = nullptr;
  }
}

void Caller::undo_since(size_t first, bool shared_too) {
  for (size_t i = undo_.size(); i > first; --i) {
    if (!shared_too && undo_[i - 1].sharing == Sharing::shared) continue;
    if (const auto action = std::exchange(undo_[i - 1].action, nullptr)) action();
  }
}

void Caller::clean_up() {
  laps_ = thread_ = 0;
  // Each context has its own error flags, and OUT_OF_MEMORY may be among them.
  const auto leave_for = [&](ContextKind kind) {
    if (kind == current_) return true;
    if (may_have_errors_ && current_ != ContextKind::none && !journal_.fault_caught()) drain();
    return switch_to(kind);
  };
  while (!undo_.empty()) {
    const Undo undo = std::move(undo_.back());
    undo_.pop_back();
    if (!undo.action) continue;
    const bool is_shared = undo.sharing == Sharing::shared && undo.context == ContextKind::sharing;
    const ContextKind home = is_shared ? ContextKind::main : undo.context;
    if (leave_for(home)) undo.action();
  }
  context_lost_ |= !leave_for(ContextKind::main);
}

Int Caller::stock(const std::string& what, const std::function<Int()>& make) {
  if (current_ != ContextKind::main || is_replayable()) return make();
  if (const auto found = session_.stock.find(what); found != session_.stock.end()) {
    const int64_t id = new_id();
    record({.kind = Record::Kind::reuse, .name = what, .id = id});
    return {found->second, {Op::result, id}};
  }
  Int name = make();
  cancel_on_exit(name.expr().number);
  session_.stock[what] = name.value;
  return name;
}

bool Caller::switch_to(ContextKind kind) {
  current_ = kind;
  may_have_errors_ = true;
  return session_.make_current(kind);
}

void Caller::return_to_main_context() { context_lost_ |= !switch_to(ContextKind::main); }

void Caller::switch_context(ContextKind kind) {
  if (kind != current_ && !switch_to(kind))
    skip(format("needs a context of the kind {}", join(split(name_of(kind), '_'), "-")));
}

void Caller::record_lap(int laps, const std::function<void()>& body) {
  clear_errors();
  thread_ = ++threads_;
  laps_ = laps;
  body();
  laps_ = thread_ = 0;
}

void Caller::visit(ContextKind kind, const std::function<void()>& body,
                   const std::function<void()>& leave) {
  const size_t first = undo_.size();
  bool is_current = false;
  const auto finish = [&] {
    undo_since(first, kind != ContextKind::sharing);
    // Each context has its own error flags, and OUT_OF_MEMORY may be among them.
    if (is_current && may_have_errors_ && !journal_.fault_caught()) drain();
    leave();
  };
  try {
    current_ = ContextKind::none;  // This may be a new thread.
    switch_context(kind);
    is_current = true;
    body();
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

void Caller::in_context(ContextKind kind, const std::function<void()>& body) {
  visit(kind, body, [&] { return_to_main_context(); });
}

void Caller::on_thread(ContextKind kind, const std::function<void()>& body) {
  const bool moves = kind == ContextKind::main;
  if (moves) switch_to(ContextKind::none);
  std::future<void> outcome;
  try {
    outcome = std::async(std::launch::async, [&] {
      thread_ = ++threads_;
      visit(kind, body, [&] { switch_to(ContextKind::none); });
    });
    outcome.wait();
  } catch (const std::system_error&) {
    // No thread was started; `outcome` stays empty.
  }
  thread_ = 0;
  if (moves) return_to_main_context();
  current_ = ContextKind::main;
  may_have_errors_ = true;
  if (!outcome.valid()) inconclusive("no thread could be started");
  outcome.get();
}

void Caller::without_context(const std::function<void()>& body) {
  switch_to(ContextKind::none);
  body();
  return_to_main_context();
}

void Caller::destroy_context(ContextKind kind) {
  record({.kind = Record::Kind::destroy_context, .id = static_cast<int64_t>(kind)});
  session_.destroy(kind);
  for (Undo& undo : undo_) {
    if (undo.context == kind && (kind != ContextKind::sharing || undo.sharing == Sharing::local))
      undo.action = nullptr;
  }
}

// A fresh process for each such call would cost more than all the other cases together. The jump
// may leave the driver in any state, so only other undefined cases run in this process afterwards.
bool Caller::survives(const std::function<void()>& body) {
  struct sigaction catcher {};
  struct sigaction previous {};
  catcher.sa_handler = on_segfault;
  sigaction(SIGSEGV, &catcher, &previous);
  const auto restore = [&previous](sigjmp_buf*) {
    fault_exit = nullptr;
    sigaction(SIGSEGV, &previous, nullptr);
  };
  sigjmp_buf exit;
  const std::unique_ptr<sigjmp_buf, decltype(restore)> guard(&exit, restore);
  if (sigsetjmp(exit, 1) != 0) {
    journal_.mark_fault_caught();
    return false;
  }
  fault_exit = &exit;
  body();
  return true;  // NOLINT(clang-analyzer-core.StackAddressEscape): the guard clears fault_exit.
}

}  // namespace infolog
