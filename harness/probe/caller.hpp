#pragma once

#include <bit>
#include <functional>

#include "harness/gl/session.hpp"
#include "harness/probe/captured_output.hpp"

namespace infolog {

/// Ends a case early. The verdict stands only if no rule was broken before.
struct Stop {
  Verdict verdict;
  std::string reason;
};

[[noreturn]] void skip(std::string reason);
[[noreturn]] void inconclusive(std::string reason);

template <class Parameter>
using Argument = std::conditional_t<std::is_pointer_v<Parameter>, Pointer, Int>;

/// The only way from a case to the driver: every call is recorded, every output guarded.
class Caller {
 public:
  Caller(gl::Session& session, Journal& journal, Recording recording);

  [[nodiscard]] const gl::Capabilities& context() const { return session_.capabilities(); }
  [[nodiscard]] bool has(const gl::Need& need) const { return context().meets(need); }
  /// Skips the case if the context does not meet the need.
  void require(const gl::Need& need) const;

  template <class Result, class... Parameters>
  void call(const gl::Function<Result(Parameters...)>& function,
            const Argument<Parameters>&... arguments) {
    invoke<Result, Parameters...>(new_id(), function, arguments...);
  }

  /// Calls a function for what it returns.
  template <class Result, class... Parameters>
  Int get(const gl::Function<Result(Parameters...)>& function,
          const Argument<Parameters>&... arguments) {
    const int64_t id = new_id();
    return {static_cast<int64_t>(invoke<Result, Parameters...>(id, function, arguments...)),
            {Op::result, id}};
  }

  /// Calls a function that writes to `outputs`, and looks at what it wrote.
  template <class Result, class... Parameters>
  Captured capture(const Outputs& outputs, const gl::Function<Result(Parameters...)>& function,
                   const Argument<Parameters>&... arguments) {
    call(function, arguments...);
    return Captured(outputs);
  }
  /// For another call that is to write to the very same memory.
  void refill(Outputs& outputs) {
    record({.kind = Record::Kind::refill, .arguments = outputs.refill()});
  }

  /// 1 if the library has an address for the function.
  template <class Signature>
  Int has_entry_point(const gl::Function<Signature>& function) {
    const gl::Session::Entry& entry = session_.entry(function.name, function.promotion);
    return {entry.address != nullptr ? 1 : 0, {Op::has_entry_point, 0, entry.name}};
  }

  /// Drains the error flags. OUT_OF_MEMORY or an unplanned CONTEXT_LOST ends the case.
  Errors errors();
  /// Clears the error flags, if any call may have set one.
  void clear_errors();

  /// Waits 10 ms for work that the driver does in the background.
  void pause();

  /// Zeroed memory that lasts as long as the case.
  Pointer memory(const Int& size);

  /// Whether other contexts of the share group can delete an object too.
  enum class Sharing { shared, local };
  /// Runs `undo` when the case ends or leaves this context. `cancel_on_exit` takes the id that this
  /// returns.
  int64_t on_exit(Sharing sharing, std::function<void()> undo, int64_t id = new_id());
  void cancel_on_exit(int64_t id);
  void clean_up();

  /// A valid shader or program that only plays a supporting part, and that no case changes. It is
  /// made once, because making it costs far more than most cases do.
  Int stock(const std::string& what, const std::function<Int()>& make);

  /// Runs `body` with another context current, or skips the case if there is no such context.
  void in_context(ContextKind kind, const std::function<void()>& body);
  /// Runs `body` on a new thread, and waits for it. The main context moves there and back.
  void on_thread(ContextKind kind, const std::function<void()>& body);
  /// Makes another context current until the next such call, or until the case ends.
  void switch_context(ContextKind kind);
  /// Records what `body` does as one thread's lap of a race. It runs here, and once.
  void record_lap(int laps, const std::function<void()>& body);
  void without_context(const std::function<void()>& body);
  /// Destroys the context, and drops its pending clean-up.
  void destroy_context(ContextKind kind);

  /// Runs a call with undefined behaviour. False if it caused a memory fault.
  bool survives(const std::function<void()>& body);

  /// The first function that was wanted, and that the library has no address for.
  [[nodiscard]] const std::string& missing_entry_point() const { return missing_entry_point_; }

 protected:
  [[nodiscard]] gl::Session& session() const { return session_; }
  [[nodiscard]] Journal& journal() const { return journal_; }
  [[nodiscard]] bool is_replayable() const { return recording_ == Recording::replayable; }
  Script& script() { return script_; }
  void record(Record record);
  void forget_stock() { session_.stock.clear(); }
  /// Why GL's state has been undefined since the last time this was asked, if it has. Leaves a
  /// usable context current.
  std::optional<std::string> recover();

 private:
  struct Undo {
    int64_t id;
    Sharing sharing;
    ContextKind context;
    std::function<void()> action;
  };

  template <class Result, class... Parameters>
  Result invoke(int64_t id, const gl::Function<Result(Parameters...)>& function,
                const Argument<Parameters>&... arguments) {
    const gl::Session::Entry& entry = session_.entry(function.name, function.promotion);
    if (entry.address == nullptr) miss_entry_point(entry.name);
    if (recording_ != Recording::none) {
      std::vector<Expr> exprs;
      exprs.reserve(sizeof...(arguments));
      (exprs.push_back(expr_of(arguments, std::is_same_v<Parameters, GLenum>)), ...);
      record({.name = entry.name, .id = id, .arguments = std::move(exprs)});
    }
    enter(entry);
    return reinterpret_cast<Result (*)(Parameters...)>(entry.address)(
        raw<Parameters>(arguments)...);
  }

  template <class Parameter>
  static Parameter raw(const Argument<Parameter>& argument) {
    if constexpr (std::is_pointer_v<Parameter>) {
      return std::bit_cast<Parameter>(argument.address);
    } else {
      return static_cast<Parameter>(argument.value);
    }
  }

  static Expr expr_of(const Int& argument, bool may_be_enum);
  static Expr expr_of(const Pointer& argument, bool /*may_be_enum*/) { return argument.origin; }

  void enter(const gl::Session::Entry& entry);
  [[noreturn]] void miss_entry_point(const std::string& name);
  Errors drain();
  void return_to_main_context();
  bool switch_to(ContextKind kind);

  void visit(ContextKind kind, const std::function<void()>& body,
             const std::function<void()>& leave);
  void undo_since(size_t first, bool shared_too);

  gl::Session& session_;
  Journal& journal_;
  Recording recording_;
  Script script_;
  int thread_ = 0;
  int threads_ = 0;
  int laps_ = 0;
  bool may_have_errors_ = true;
  ContextKind current_ = ContextKind::main;
  bool out_of_memory_ = false;
  bool context_lost_ = false;
  std::optional<ContextKind> lost_on_purpose_;
  std::string missing_entry_point_;
  std::vector<Undo> undo_;
  std::vector<std::vector<char>> memory_;
};

}  // namespace infolog
