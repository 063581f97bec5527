#include "harness/probe/guarded_buffer.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include "harness/base/error.hpp"
#include "harness/base/files.hpp"
#include "harness/results/results.hpp"

namespace infolog {
namespace {

constexpr size_t kFence = 65536;  // A whole number of pages on every architecture.

size_t page_size() { return static_cast<size_t>(sysconf(_SC_PAGESIZE)); }
size_t round_up(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

char* checked(void* mapping) {
  if (mapping == MAP_FAILED) throw Error("cannot map a guarded buffer: {}", system_error());
  return static_cast<char*>(mapping);
}

char* map_between_fences(size_t capacity) {
  constexpr int kPrivate = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
  char* start = checked(mmap(nullptr, capacity + 2 * kFence, PROT_NONE, kPrivate, -1, 0)) + kFence;
  checked(mmap(start, capacity, PROT_READ | PROT_WRITE, kPrivate | MAP_FIXED, -1, 0));
  return start;
}

}  // namespace

GuardedBuffer::GuardedBuffer(size_t slot, size_t size) : size_(size) {
  static std::map<std::pair<size_t, size_t>, char*> arenas;
  // An odd size gets an odd address, because a driver may not assume that a string is aligned.
  const size_t lead = kCanaries + size % 2;
  const size_t needed = lead + size + kCanaries;
  const size_t capacity = round_up(size > kLogLimit ? needed : std::bit_ceil(needed), page_size());
  char*& arena = arenas[{slot, capacity}];
  if (arena == nullptr) arena = map_between_fences(capacity);
  data_ = arena + lead;
  before_ = {arena, lead};
  after_ = {data_ + size, std::min(capacity - lead - size, page_size())};
  refill();
}

void GuardedBuffer::refill() {
  std::memset(data_ - before_.size(), kFillByte, before_.size() + inside().size());
  std::memset(data_ + size_, kFillByte, after_.size());
}

std::string_view GuardedBuffer::inside() const {
  // A buffer over the limit only tests a large bufSize with a short log, so its start is enough.
  return {data_, size_ > kLogLimit ? kFence : size_};
}

std::string_view GuardedBuffer::window(ptrdiff_t from, ptrdiff_t to) const {
  const size_t watched = inside().size() + (size_ == inside().size() ? after_.size() : 0);
  to = std::min(to, static_cast<ptrdiff_t>(watched));
  return {data_ + from, static_cast<size_t>(std::max<ptrdiff_t>(to - from, 0))};
}

std::string_view GuardedBuffer::text() const { return inside().substr(0, inside().find('\0')); }

size_t count_changed(std::string_view bytes) {
  // Nearly always nothing has changed, and memcmp finds that out many times faster than a count.
  const bool uniform = bytes.empty() || (bytes[0] == kFillByte &&
                                         bytes.substr(1) == bytes.substr(0, bytes.size() - 1));
  return uniform ? 0 : bytes.size() - std::ranges::count(bytes, kFillByte);
}

}  // namespace infolog
