#pragma once

#include <functional>

#include "harness/gl/session.hpp"
#include "harness/probe/captured_output.hpp"
#include "harness/probe/trace.hpp"

namespace infolog {

/// Ends a case early. The verdict stands only if no rule was broken before.
struct Stop {
  Verdict verdict;
  std::string reason;
};

[[noreturn]] void skip(std::string reason);
[[noreturn]] void inconclusive(std::string reason);

/// The only way from a case to the driver: every call is traced, every output guarded.
class Caller {
 public:
  Caller(gl::Session& session, Journal& journal, bool as_program);

  [[nodiscard]] const gl::Capabilities& context() const { return session_.capabilities(); }
  [[nodiscard]] bool has(const gl::Need& need) const { return context().meets(need); }
  /// Skips the case if the context does not meet the need.
  void require(const gl::Need& need) const;

  template <class Result, class... Parameters>
  void call(const gl::Function<Result(Parameters...)>& function,
            const Argument<Parameters>&... arguments) {
    invoke<Result, Parameters...>("", ";", function, arguments...);
  }

  /// Calls a function and keeps what it returns in a variable named after `stem`.
  template <class Result, class... Parameters>
  Int get(std::string_view stem, const gl::Function<Result(Parameters...)>& function,
          const Argument<Parameters>&... arguments) {
    std::string name = trace_.variable(c_type<Result>(), stem);
    const Result result = invoke<Result, Parameters...>(name + " = ", ";", function, arguments...);
    return {static_cast<int64_t>(result), std::move(name)};
  }

  /// Calls a function that writes to `outputs`, and looks at what it wrote.
  template <class Result, class... Parameters>
  Captured capture(std::string_view stem, const Outputs& outputs,
                   const gl::Function<Result(Parameters...)>& function,
                   const Argument<Parameters>&... arguments) {
    std::string name = trace_.variable("Reply", stem);
    invoke<Result, Parameters...>(name + " = CAPTURE(" + outputs.size().spelled() + ", ", ");",
                                  function, arguments...);
    return {outputs, std::move(name)};
  }

  /// 1 if the library has an address for the function.
  template <class Signature>
  Int offers(const gl::Function<Signature>& function) {
    const gl::Session::Entry& entry = session_.entry(function.name, function.promotion);
    return {entry.address != nullptr ? 1 : 0, "(entry(\"" + entry.name + "\") != NULL)"};
  }

  /// Drains the error flags. OUT_OF_MEMORY or an unplanned CONTEXT_LOST ends the case.
  Errors errors();
  /// Drains them unseen, if any call since the last time could have raised one.
  void forget_errors();

  /// Waits 10 ms for work that the driver does in the background.
  void pause();

  /// Zeroed memory that lasts as long as the case.
  Pointer memory(size_t size);
  /// The value under a name of its own, for a trace that reads well.
  Int named(std::string_view stem, const Int& value);

  /// Whether other contexts of the share group can delete an object too.
  enum class Sharing { shared, local };
  /// Arranges for `undo` to run when the case, or the present context's part in it, ends.
  void on_exit(const Int& object, Sharing sharing, std::function<void()> undo);
  void cancel_on_exit(const Int& object);
  void clean_up();

  /// A valid shader or program that only plays a supporting part, and that no case changes. It is
  /// made once, because making it costs far more than most cases do.
  Int stock(std::string_view stem, const std::string& what, const std::function<Int()>& make);

  /// Runs `body` with another context current, or skips the case if there is no such context.
  void in_context(gl::ContextKind kind, const std::function<void()>& body);
  /// Runs `body` on a new thread, and waits for it. The main context moves there and back.
  void on_thread(gl::ContextKind kind, const std::function<void()>& body);
  void without_context(const std::function<void()>& body);
  void destroy_context(gl::ContextKind kind);

  /// Runs a call with undefined behaviour. False if it caused a memory fault.
  bool survives(const std::function<void()>& body);

  /// The first function that was wanted, and that the library has no address for.
  [[nodiscard]] const std::string& missing_entry_point() const { return missing_entry_point_; }

 protected:
  Trace& trace() { return trace_; }
  void forget_stock() { session_.stock.clear(); }
  /// Why GL's state has been undefined since the last time this was asked, if it has. Leaves a
  /// usable context current.
  std::optional<std::string> recover();

 private:
  struct Undo {
    std::string object;
    Sharing sharing;
    std::function<void()> action;
  };

  template <class Result, class... Parameters>
  Result invoke(std::string_view before, std::string_view after,
                const gl::Function<Result(Parameters...)>& function,
                const Argument<Parameters>&... arguments) {
    const gl::Session::Entry& entry = session_.entry(function.name, function.promotion);
    enter(entry, before, trace_.expression(function, entry.name, arguments...), after);
    return reinterpret_cast<Result (*)(Parameters...)>(entry.address)(
        raw<Parameters>(arguments)...);
  }

  void enter(const gl::Session::Entry& entry, std::string_view before, std::string expression,
             std::string_view after);
  [[noreturn]] void miss_entry_point(const std::string& name);
  unsigned drain();
  unsigned drain_or_stop();
  void return_to_main_context();
  bool switch_to(gl::ContextKind kind);
  void release();
  void visit(gl::ContextKind kind, const std::function<void()>& body,
             const std::function<void()>& leave);
  void undo_since(size_t first, bool shared_too);

  gl::Session& session_;
  Trace trace_;
  bool may_have_errors_ = true;
  gl::ContextKind current_ = gl::ContextKind::main;
  bool out_of_memory_ = false;
  bool context_lost_ = false;
  std::string missing_entry_point_;
  std::vector<Undo> undo_;
  std::vector<std::vector<char>> memory_;
};

}  // namespace infolog
