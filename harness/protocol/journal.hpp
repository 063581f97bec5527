#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "harness/script/script.hpp"

namespace infolog {

/// Records what the running case is doing, in memory that a worker shares with the supervisor.
/// Writing needs no system call, and the contents survive a crash. A driver may corrupt them, so
/// readers validate everything.
class Journal {
 public:
  /// Maps the memory behind `descriptor`, or private memory if there is none.
  explicit Journal(int descriptor = -1);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  void clear();
  void add_record(const Record& record);
  /// Names the GL or EGL function that is about to be called.
  void enter(std::string_view function);
  /// Names the subject whose getter is in use.
  void set_getter(std::string_view subject);
  /// Names the rule that a crash or a hang would break from here on. `cause` is as in Finding.
  void set_rule_in_question(std::string_view rule, std::string_view cause);
  /// Records that a memory fault was caught, after which the driver may be in any state.
  void mark_fault_caught();

  /// Empty if the records did not fit, or were damaged.
  [[nodiscard]] Script script() const;
  [[nodiscard]] std::string function() const;
  [[nodiscard]] std::string getter() const;
  [[nodiscard]] std::string rule_in_question() const;
  [[nodiscard]] std::string cause() const;
  [[nodiscard]] bool fault_caught() const;
  /// Changes with every call.
  [[nodiscard]] uint64_t progress() const;

 private:
  struct Memory;
  Memory* memory_;
};

}  // namespace infolog
