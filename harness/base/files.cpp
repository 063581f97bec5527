#include "harness/base/files.hpp"

#include <fcntl.h>
#include <re2/re2.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "harness/base/error.hpp"
#include "harness/base/text.hpp"

namespace infolog {
namespace fs = std::filesystem;
namespace {

/// Reads until the file ends or more than `enough` bytes are in hand.
std::string read_start(const fs::path& file, size_t enough) {
  const Descriptor input(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (input.get() < 0) throw Error("{}: {}", file.string(), system_error());
  std::string bytes;
  std::array<char, 65536> block;  // NOLINT(*-member-init): read fills it
  while (bytes.size() <= enough) {
    const ssize_t count = read(input.get(), block.data(), block.size());
    if (count < 0) throw Error("{}: {}", file.string(), system_error());
    if (count == 0) break;
    bytes.append(block.data(), count);
  }
  return bytes;
}

bool may_replace(const fs::path& file, std::string_view signature) {
  const fs::file_status status = fs::symlink_status(file);
  if (!fs::exists(status)) return true;
  if (!fs::is_regular_file(status)) return false;
  const std::string start = read_start(file, 0);
  return start.empty() || RE2::PartialMatch(start, RE2(std::string(signature)));
}

fs::path draft_of(const fs::path& folder, const OutputFile& file) {
  return folder / ("." + file.name + ".infolog-draft");
}

void write_draft(const fs::path& folder, const OutputFile& file) {
  const fs::path draft = draft_of(folder, file);
  unlink(draft.c_str());  // A killed run may have left one.
  const int output = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  struct stat replaced {};
  if (output >= 0 && stat((folder / file.name).c_str(), &replaced) == 0)
    fchmod(output, replaced.st_mode & ALLPERMS);
  const bool written = output >= 0 && write_all(output, file.content);
  if (output < 0 || close(output) != 0 || !written) {
    throw Error("cannot write {}: {}", (folder / file.name).string(), system_error());
  }
}

}  // namespace

std::string system_error() { return std::generic_category().message(errno); }

bool write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return false;
    if (count > 0) bytes.remove_prefix(count);
  }
  return true;
}

std::string read_bytes(const fs::path& file, size_t limit) {
  std::error_code unknown;
  const bool too_large = fs::file_size(file, unknown) > limit && !unknown;
  std::string bytes = too_large ? "" : read_start(file, limit);
  if (too_large || bytes.size() > limit) {
    throw Error("{}: larger than the limit of {} MiB", file.string(), limit >> 20);
  }
  return bytes;
}

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
}

std::string read_text(const fs::path& file, size_t limit) {
  std::string text = read_bytes(file, limit);
  if (is_utf16(text)) throw Error("{}: saved as UTF-16; save it as UTF-8", file.string());
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

void check_output(const fs::path& folder, const std::vector<OutputFile>& files) {
  std::error_code problem;
  fs::create_directories(folder, problem);
  if (problem || access(folder.c_str(), W_OK | X_OK) != 0) {
    throw Error("cannot write to the folder {}: {}", folder.string(),
                problem ? problem.message() : system_error());
  }
  for (const OutputFile& file : files) {
    if (!may_replace(folder / file.name, file.signature)) {
      throw Error("{} was not written by infolog; move it, or choose another --out",
                  (folder / file.name).string());
    }
  }
}

void write_output(const fs::path& folder, const std::vector<OutputFile>& files,
                  const std::function<void()>& before_replacing) {
  check_output(folder, files);
  const Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  flock(lock.get(), LOCK_EX);
  try {
    for (const OutputFile& file : files) write_draft(folder, file);
    if (before_replacing) before_replacing();
    for (const OutputFile& file : files) fs::rename(draft_of(folder, file), folder / file.name);
  } catch (...) {
    for (const OutputFile& file : files) unlink(draft_of(folder, file).c_str());
    throw;
  }
}

std::optional<std::string> low_space_message(const fs::path& folder) {
  constexpr uintmax_t kBufferSize = 8 << 20;
  std::error_code unknown;
  if (fs::space(folder, unknown).available >= kBufferSize || unknown) return std::nullopt;
  return format(
      "{} has less than {} MiB free for the drivers' shader caches; free some, or set TMPDIR to "
      "another folder",
      folder.string(), kBufferSize >> 20);
}

ScratchFolder::ScratchFolder() {
  const char* configured = std::getenv("TMPDIR");
  // Shader caches make hundreds of small files, which is far quicker in memory.
  const char* usual =
      access("/dev/shm", W_OK) == 0 && !low_space_message("/dev/shm") ? "/dev/shm" : "/tmp";
  const fs::path parent = configured != nullptr && *configured != '\0' ? configured : usual;
  if (const auto advice = low_space_message(parent)) throw Error("{}", *advice);
  std::string name = fs::absolute(parent / "infolog-XXXXXX");
  if (mkdtemp(name.data()) == nullptr) {
    throw Error("cannot make a temporary folder in {}: {}", parent.string(), system_error());
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace infolog
