#include "harness/worker/serve.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>

#include <csignal>
#include <thread>

#include "harness/base/files.hpp"

namespace infolog {
namespace {

/// Runs on its own thread, so it works even while the driver hangs. When the supervisor dies, it
/// removes the scratch folder and kills this process group.
void die_with_supervisor(const std::filesystem::path& scratch, pid_t supervisor) {
  pollfd channel{kChannelDescriptor, POLLRDHUP, 0};
  while (getppid() == supervisor) {
    // A closed channel is not enough: a driver may have closed it. Only a new parent pid is proof.
    if (poll(&channel, 1, 500) > 0) usleep(10000);
  }
  std::error_code ignored;
  std::filesystem::remove_all(scratch, ignored);
  kill(0, SIGKILL);
}

std::optional<std::string> next_line(std::string& pending) {
  std::string block(65536, '\0');
  for (size_t searched = 0;;) {
    if (const size_t end = pending.find('\n', searched); end != std::string::npos) {
      std::string line = pending.substr(0, end);
      pending.erase(0, end + 1);
      return line;
    }
    searched = pending.size();
    const ssize_t count = read(kChannelDescriptor, block.data(), block.size());
    if (count == 0 || (count < 0 && errno != EINTR)) return std::nullopt;
    if (count > 0) pending.append(block, 0, count);
  }
}

[[noreturn]] void lose_channel(pid_t supervisor) {
  // If the supervisor is dying, the other thread is about to clean up.
  usleep(50000);
  if (getppid() != supervisor) sleep(5);
  _exit(kChannelLost);
}

[[noreturn]] void serve(const std::filesystem::path& scratch, pid_t supervisor, JobRunner run_job) {
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  std::signal(SIGPIPE, SIG_IGN);
  fcntl(kChannelDescriptor, F_SETFD, FD_CLOEXEC);
  std::thread(die_with_supervisor, scratch, supervisor).detach();

  Journal journal(kJournalDescriptor);
  close(kJournalDescriptor);
  DriverHost host(journal, run_job);
  const auto send = [&](const Response& response) {
    if (!write_all(kChannelDescriptor, encode(response))) lose_channel(supervisor);
  };
  std::string pending;
  while (const std::optional<std::string> line = next_line(pending)) {
    const Request request = decode_request(*line);
    if (request.action != Request::Action::run) send(host.answer(request));
    for (const Job& job : request.jobs) send(host.run(job));
    if (request.action == Request::Action::close) {
      journal.enter("exit");  // Drivers crash in their exit handlers too.
      std::exit(0);
    }
  }
  lose_channel(supervisor);
}

}  // namespace

void serve_if_worker(int argc, char** argv, JobRunner run_job) {
  if (argc == 4 && argv[1] == kWorkerFlag) serve(argv[2], std::stoi(argv[3]), run_job);
}

}  // namespace infolog
