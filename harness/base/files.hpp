// Reads files up to a size limit, and writes them atomically. Failures throw Error.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace infolog {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }
  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// The message for the current errno.
std::string system_error();

/// False, with errno set, if not every byte could be written.
bool write_all(int descriptor, std::string_view bytes);

std::string read_bytes(const std::filesystem::path& file, size_t limit);
/// Drops a UTF-8 byte-order mark. For a UTF-16 file, throws an Error that names the encoding.
std::string read_text(const std::filesystem::path& file, size_t limit);
bool is_utf16(std::string_view bytes);

struct OutputFile {
  std::string name;
  /// A regular expression that matches near the start of every such file that infolog writes. An
  /// existing file that does not match is never replaced.
  std::string_view signature;
  std::string content;
};

/// Creates the folder and checks that `files` could be written, before any work is spent.
void check_output(const std::filesystem::path& folder, const std::vector<OutputFile>& files);

/// Replaces all the files or none, and keeps their permissions. Runs that share a folder take
/// turns. `before_replacing` runs once the new files are written, just before they are renamed.
void write_output(const std::filesystem::path& folder, const std::vector<OutputFile>& files,
                  const std::function<void()>& before_replacing = nullptr);

/// A private temporary folder, removed with all it holds.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// What to tell the user if a scratch folder has too little room for a driver's shader cache.
std::optional<std::string> low_space_message(const std::filesystem::path& folder);

}  // namespace infolog
