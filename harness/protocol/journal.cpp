#include "harness/protocol/journal.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstring>

#include "harness/base/error.hpp"
#include "harness/base/files.hpp"
#include "harness/base/text.hpp"
#include "harness/script/script_schema.hpp"

namespace infolog {
namespace {

struct Name {
  char letters[64];

  void set(std::string_view name) { letters[name.copy(letters, sizeof(letters) - 1)] = '\0'; }
  [[nodiscard]] std::string get() const { return {letters, strnlen(letters, sizeof(letters))}; }
};

}  // namespace

struct Journal::Memory {
  std::atomic<uint64_t> progress;
  size_t size;
  Name function;
  Name getter;
  Name rule;
  Name cause;
  char fault_caught;
  char text[size_t{4} << 20];
};

Journal::Journal(int descriptor) {
  const bool shared = descriptor >= 0;
  void* mapped = shared && ftruncate(descriptor, sizeof(Memory)) != 0
                     ? MAP_FAILED
                     : mmap(nullptr, sizeof(Memory), PROT_READ | PROT_WRITE,
                            shared ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS, descriptor, 0);
  if (mapped == MAP_FAILED) throw Error("cannot map the journal: {}", system_error());
  memory_ = static_cast<Memory*>(mapped);
}

Journal::~Journal() { munmap(memory_, sizeof(Memory)); }

void Journal::clear() {
  memory_->size = 0;
  enter("");
  set_rule_in_question("", "");
  memory_->fault_caught = 0;
}

void Journal::add_record(const Record& record) {
  const std::string line = json::to_text(record);
  const size_t start = memory_->size;
  memory_->size += line.size();
  if (start < sizeof(memory_->text) && memory_->size <= sizeof(memory_->text))
    line.copy(memory_->text + start, line.size());
}

void Journal::enter(std::string_view function) {
  memory_->function.set(function);
  memory_->progress.store(progress() + 1, std::memory_order_relaxed);
}

void Journal::set_getter(std::string_view subject) { memory_->getter.set(subject); }

void Journal::set_rule_in_question(std::string_view rule, std::string_view cause) {
  memory_->rule.set(rule);
  memory_->cause.set(cause);
}

void Journal::mark_fault_caught() { memory_->fault_caught = 1; }

Script Journal::script() const {
  const size_t size = memory_->size;
  if (size > sizeof(memory_->text)) return {};
  Script script;
  try {
    for (const std::string_view line : split_lines({memory_->text, size}))
      json::read(json::parse(line), script.emplace_back(), "a record");
  } catch (const Error&) {
    return {};
  }
  return script;
}

std::string Journal::function() const { return memory_->function.get(); }
std::string Journal::getter() const { return memory_->getter.get(); }
std::string Journal::rule_in_question() const { return memory_->rule.get(); }
std::string Journal::cause() const { return memory_->cause.get(); }
bool Journal::fault_caught() const { return memory_->fault_caught != 0; }

uint64_t Journal::progress() const { return memory_->progress.load(std::memory_order_relaxed); }

}  // namespace infolog
