#include "cli/console.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>

#include <cerrno>

#include "harness/base/error.hpp"
#include "harness/base/escape.hpp"
#include "harness/base/files.hpp"

namespace infolog {
namespace {

bool is_capable_terminal(int descriptor) {
  const char* terminal = std::getenv("TERM");
  return isatty(descriptor) != 0 && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

void open_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

void print(std::string_view text) {
  if (!write_all(STDOUT_FILENO, text) && errno != EPIPE) {
    throw Error("cannot write to standard output: {}", system_error());
  }
}

void complain(std::string_view message) {
  write_all(STDERR_FILENO, "infolog: " + printable_lines(message) + '\n');
}

Screen screen(bool is_verbose) {
  constexpr long kNarrowest = 80;
  constexpr long kWidest = 160;
  const char* refusal = std::getenv("NO_COLOR");
  Screen screen{
      .has_colour = is_capable_terminal(STDOUT_FILENO) && (refusal == nullptr || *refusal == '\0'),
      .is_verbose = is_verbose};
  const char* variable = std::getenv("COLUMNS");
  long columns = variable == nullptr ? 0 : std::strtol(variable, nullptr, 10);
  if (winsize window{}; columns <= 0 && ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0)
    columns = window.ws_col;
  if (columns > 0) screen.width = std::clamp(columns, kNarrowest, kWidest);
  return screen;
}

Progress::Progress() : shown_(is_capable_terminal(STDERR_FILENO)) { show("Starting the drivers"); }

Progress::~Progress() {
  if (shown_) write_all(STDERR_FILENO, format("\r{:50}\r", ""));
}

void Progress::step(size_t total) {
  const size_t done = ++done_;
  const bool is_new_percent = 100 * done / total != 100 * (done - 1) / total;
  if (is_new_percent) show(format("Running: {} of {}", done, total));
}

void Progress::show(std::string_view line) const {
  if (shown_) write_all(STDERR_FILENO, format("\r{:50}", line));
}

}  // namespace infolog
