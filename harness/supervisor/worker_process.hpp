#pragma once

#include <functional>

#include "harness/base/files.hpp"
#include "harness/drivers/driver.hpp"
#include "harness/protocol/journal.hpp"
#include "harness/supervisor/deadlines.hpp"

namespace infolog {

/// Thrown when a worker has crashed, or was killed for hanging or for sending a malformed response.
struct WorkerLost {
  Verdict verdict;
  std::string what;  ///< "SIGSEGV in glGetShaderInfoLog"
};

/// The supervisor's end of one worker. Destroying it kills the worker and all that it started.
class WorkerProcess {
 public:
  WorkerProcess(const Driver& driver, const std::filesystem::path& scratch);
  WorkerProcess(const WorkerProcess&) = delete;
  WorkerProcess& operator=(const WorkerProcess&) = delete;
  ~WorkerProcess();

  /// How long one call of the named function may take.
  using Deadline = std::function<Seconds(const std::string&)>;

  void send(Request request);
  Response receive(const Deadline& deadline);
  /// Sleeps briefly if no response is buffered. Waking for each one takes longer than most cases.
  void let_responses_gather() const;
  Response ask(Request request, Seconds limit);
  /// Has the worker shut its driver down and exit.
  void close(Seconds limit);
  void kill();
  /// Kills the worker, and throws WorkerLost with `what` and the function that it was last in.
  [[noreturn]] void abandon(Verdict verdict, std::string_view what);

  [[nodiscard]] const Journal& journal() const { return journal_; }
  [[nodiscard]] Seconds slowest_call() const { return slowest_call_; }
  /// The start of what the driver has printed.
  [[nodiscard]] const std::string& output() const { return output_; }

 private:
  void start_server(const Server& server, int output);
  /// Waits a little for anything to read. False once the channel is closed.
  bool pump();
  bool read_output();
  [[nodiscard]] std::optional<int> wait_for_exit(Seconds limit);
  [[noreturn]] void report_death();

  Access access_;
  std::filesystem::path folder_;  ///< For its caches.
  Seconds slowest_call_{0};
  Descriptor journal_file_;
  Journal journal_;
  Descriptor channel_;
  Descriptor output_socket_;
  pid_t pid_ = 0;
  pid_t server_pid_ = 0;
  std::string received_;
  size_t consumed_ = 0;
  std::string output_;
};

}  // namespace infolog
