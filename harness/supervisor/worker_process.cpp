#include "harness/supervisor/worker_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <atomic>
#include <csignal>
#include <cstring>
#include <fstream>

#include "harness/base/error.hpp"
#include "harness/base/text.hpp"
#include "harness/supervisor/interrupt.hpp"

namespace infolog {
namespace {

constexpr size_t kOutputLimit = 8192;
constexpr int kPollMilliseconds = 25;

/// Moves a descriptor above those that a worker is given, so that no dup2 in `spawn` overwrites it.
Descriptor moved_above_fixed_descriptors(int descriptor) {
  const Descriptor low(descriptor);
  Descriptor high(descriptor < 0 ? -1 : fcntl(descriptor, F_DUPFD_CLOEXEC, kJournalDescriptor + 1));
  if (high.get() < 0) throw Error("cannot start a worker: {}", system_error());
  return high;
}

std::pair<Descriptor, Descriptor> socket_pair() {
  int ends[2] = {-1, -1};
  socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends);
  return {moved_above_fixed_descriptors(ends[0]), moved_above_fixed_descriptors(ends[1])};
}

std::vector<char*> pointers_to(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

pid_t spawn(const std::string& program, std::vector<std::string> arguments,
            const Environment& environment, const std::map<int, int>& descriptors,
            pid_t group = 0) {
  std::vector<std::string> variables;
  for (const auto& [name, value] : environment) {
    variables.push_back(format("{}={}", name, value));
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  for (const auto& [theirs, ours] : descriptors) {
    posix_spawn_file_actions_adddup2(&actions, ours, theirs);
  }
  // In its own process group, the worker does not get Ctrl-C, and one kill also ends its children.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  posix_spawnattr_setpgroup(&attributes, group);
  pid_t pid = 0;
  errno = posix_spawnp(&pid, program.c_str(), &actions, &attributes, pointers_to(arguments).data(),
                       pointers_to(variables).data());
  const std::string problem = errno == 0 ? "" : system_error();
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (!problem.empty()) throw Error("cannot start {}: {}", arguments.front(), problem);
  return pid;
}

/// Asks the kernel's table, since a server would take a trial connection for a client.
bool is_listening(const std::filesystem::path& socket) {
  constexpr std::string_view kAcceptsConnections = " 00010000 ";
  std::ifstream table("/proc/net/unix");
  for (std::string line; std::getline(table, line);) {
    if (line.ends_with(' ' + socket.string()) && contains(line, kAcceptsConnections)) return true;
  }
  return false;
}

/// `status` is an exit status, or a signal's number negated.
std::string describe_death(int status) {
  if (status == kChannelLost) return "closed the harness's descriptors";
  if (status >= 0) return format("exit({})", status);
  const char* name = sigabbrev_np(-status);
  return name != nullptr ? format("SIG{}", name) : format("signal {}", -status);
}

}  // namespace

WorkerProcess::WorkerProcess(const Driver& driver, const std::filesystem::path& scratch)
    : access_(driver.access),
      journal_file_(moved_above_fixed_descriptors(memfd_create("infolog-journal", MFD_CLOEXEC))),
      journal_(journal_file_.get()) {
  static std::atomic<int> workers{0};
  folder_ = scratch / std::to_string(++workers);
  Descriptor their_channel;
  Descriptor their_output;
  std::tie(channel_, their_channel) = socket_pair();
  std::tie(output_socket_, their_output) = socket_pair();
  const timeval patience{10, 0};
  setsockopt(channel_.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof(patience));
  constexpr const char* kSelf = "/proc/self/exe";
  const bool is_wrapped = !driver.wrapper.empty();
  std::vector<std::string> command = driver.wrapper;
  command.insert(command.end(), {is_wrapped ? std::filesystem::read_symlink(kSelf) : "infolog",
                                 std::string(kWorkerFlag), scratch, std::to_string(getpid())});
  pid_ = spawn(is_wrapped ? command.front() : kSelf, command,
               inherited_with(worker_environment(driver, folder_)),
               {{STDOUT_FILENO, their_output.get()},
                {STDERR_FILENO, their_output.get()},
                {kChannelDescriptor, their_channel.get()},
                {kJournalDescriptor, journal_file_.get()}});
  if (driver.server.command.empty()) return;
  try {
    start_server(driver.server, their_output.get());
  } catch (...) {
    kill();
    throw;
  }
}

// The server joins the worker's process group, so whatever ends the worker ends it too.
void WorkerProcess::start_server(const Server& server, int output) {
  constexpr Seconds kLimit{10};
  const std::filesystem::path socket = socket_in(folder_);
  std::vector<std::string> command = server.command;
  for (std::string& word : command) word = replaced(word, kSocket, socket.string());
  Environment environment = worker_environment({.environment = server.environment}, folder_);
  server_pid_ = spawn(command.front(), command, inherited_with(environment),
                      {{STDOUT_FILENO, output}, {STDERR_FILENO, output}}, pid_);
  for (Stopwatch watch; !is_listening(socket); usleep(1000)) {
    throw_if_interrupted();
    if (waitpid(server_pid_, nullptr, WNOHANG) != 0) server_pid_ = 0;
    if (server_pid_ != 0 && watch.tick() < kLimit) continue;
    read_output();
    throw Error("its server, {}, did not open {}: {}", command.front(), socket.string(),
                abridge(trim(output_), 200));
  }
}

WorkerProcess::~WorkerProcess() {
  kill();
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

void WorkerProcess::kill() {
  if (pid_ == 0) return;
  ::kill(-pid_, SIGKILL);
  // A process stuck in a GPU's kernel driver may never die, and must not take the run with it.
  if (wait_for_exit(Seconds(2))) {
    waitpid(pid_, nullptr, 0);
    if (server_pid_ != 0) waitpid(server_pid_, nullptr, 0);
  }
  pid_ = 0;
}

void WorkerProcess::send(Request request) {
  request.access = access_;
  const std::string line = encode(request);
  for (std::string_view rest = line; !rest.empty();) {
    const ssize_t count = ::send(channel_.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) report_death();
    if (count > 0) rest.remove_prefix(count);
  }
}

bool WorkerProcess::read_output() {
  char block[16384];
  const ssize_t count = recv(output_socket_.get(), block, sizeof(block), MSG_DONTWAIT);
  if (count == 0) output_socket_ = Descriptor();
  if (count > 0) output_.append(block, std::min<size_t>(count, kOutputLimit - output_.size()));
  return count > 0;
}

bool WorkerProcess::pump() {
  pollfd sources[] = {{channel_.get(), POLLIN, 0}, {output_socket_.get(), POLLIN, 0}};
  poll(sources, std::size(sources), kPollMilliseconds);
  if (sources[1].revents != 0) read_output();
  // A child of the driver may hold the channel open after the worker has died.
  const bool quiet = sources[0].revents == 0;
  if (quiet && !wait_for_exit(Seconds(0))) return true;
  char block[65536];
  const ssize_t count = recv(channel_.get(), block, sizeof(block), MSG_DONTWAIT);
  if (count <= 0) return false;
  received_.erase(0, std::exchange(consumed_, 0));
  received_.append(block, count);
  return true;
}

Response WorkerProcess::receive(const Deadline& deadline) {
  Stopwatch call;
  uint64_t progress = journal_.progress();
  size_t searched = 0;
  size_t end = 0;
  while ((end = received_.find('\n', consumed_ + searched)) == std::string::npos) {
    throw_if_interrupted();
    searched = received_.size() - consumed_;
    if (searched > kMessageLimit) abandon(Verdict::crash, "flooded the harness's channel");
    if (!pump()) report_death();
    const Seconds waited = call.tick();
    const uint64_t now = journal_.progress();
    if (now != progress || received_.find('\n', consumed_ + searched) != std::string::npos) {
      progress = now;
      slowest_call_ = std::max(slowest_call_, waited);
      call = {};
    } else if (waited > deadline(journal_.function())) {
      abandon(Verdict::timeout, "hung");
    }
  }
  const size_t first = std::exchange(consumed_, end + 1);
  try {
    return decode_response(std::string_view(received_).substr(first, end - first));
  } catch (const Error&) {
    abandon(Verdict::crash, "wrote to the harness's channel");
  }
}

void WorkerProcess::let_responses_gather() const {
  if (consumed_ == received_.size()) usleep(2000);
}

Response WorkerProcess::ask(Request request, Seconds limit) {
  send(std::move(request));
  return receive([limit](const std::string&) { return limit; });
}

void WorkerProcess::close(Seconds limit) {
  ask({.action = Request::Action::close}, limit);
  for (Stopwatch watch; pump();) {
    throw_if_interrupted();
    received_.clear();
    consumed_ = 0;
    if (watch.tick() > limit) abandon(Verdict::timeout, "hung");
  }
  const std::optional<int> status = wait_for_exit(limit);
  if (!status) abandon(Verdict::timeout, "hung");
  if (*status != 0) abandon(Verdict::crash, describe_death(*status));
  kill();
}

std::optional<int> WorkerProcess::wait_for_exit(Seconds limit) {
  Stopwatch watch;
  for (useconds_t nap = 50;; nap = std::min(2 * nap, 1000U)) {
    // WNOWAIT leaves a zombie, so the pid cannot be reused before its process group is killed.
    siginfo_t info{};
    if (waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 && errno == ECHILD) return 0;
    if (info.si_pid != 0) return info.si_code == CLD_EXITED ? info.si_status : -info.si_status;
    if (watch.tick() >= limit) return std::nullopt;
    usleep(nap);
  }
}

void WorkerProcess::report_death() {
  abandon(Verdict::crash, describe_death(wait_for_exit(Seconds(1)).value_or(kChannelLost)));
}

void WorkerProcess::abandon(Verdict verdict, std::string_view what) {
  kill();
  while (output_.size() < kOutputLimit && read_output()) {
  }
  const std::string function = journal_.function();
  throw WorkerLost{verdict,
                   function.empty() ? std::string(what) : format("{} in {}", what, function)};
}

}  // namespace infolog
