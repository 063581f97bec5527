#pragma once

#include <atomic>
#include <string_view>

#include "reports/terminal/screen.hpp"

namespace infolog {

/// Points each standard descriptor that is closed at /dev/null, so that no file takes its number.
void open_standard_descriptors();

/// Writes to standard output. Ignores a closed pipe, and throws Error for any other failure.
void print(std::string_view text);
/// One "infolog: ..." message on standard error, made harmless for a terminal.
void complain(std::string_view message);
/// Standard output: as wide as COLUMNS or the terminal says, and in colour if it is a terminal
/// whose user has not asked for plain text.
Screen screen(bool is_verbose = false);

/// A count on standard error that rewrites itself, if that is a terminal.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Both may be called from any thread.
  void step(size_t total);
  void show(std::string_view line) const;

 private:
  bool shown_;
  std::atomic<size_t> done_{0};
};

}  // namespace infolog
