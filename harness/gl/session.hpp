#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "harness/gl/capabilities.hpp"
#include "harness/gl/functions.hpp"

namespace infolog::gl {

/// One device in one profile, with the contexts that its cases share.
class Session {
 public:
  /// Leaves the main context current. Throws Error if the profile is not granted.
  Session(std::unique_ptr<Display> display, Journal& journal, std::string profile);

  [[nodiscard]] const Capabilities& capabilities() const { return capabilities_; }
  [[nodiscard]] const Display& display() const { return *display_; }

  /// Makes a context current on this thread, creating it on first use. False if the driver does
  /// not grant that kind; no context is then current.
  bool make_current(ContextKind kind);
  void destroy(ContextKind kind);
  /// After a reset: destroys every context, and makes a new main one. Throws Error.
  void replace_contexts();
  void terminate();

  /// The GL names of helper objects that cases share, keyed by a description. See Caller::stock.
  std::map<std::string, int64_t> stock;

  /// The ids of the rules that have been checked. They point into the table of rules.
  std::unordered_set<const char*> exercised;

  struct Entry {
    std::string name;  ///< With the suffix that this context wants.
    void* address;
  };
  const Entry& entry(const char* name, const Promotion& promotion);

 private:
  [[nodiscard]] bool is_granted(ContextKind kind) const;
  void destroy_all();

  std::unique_ptr<Display> display_;
  Journal& journal_;
  std::string profile_;
  int requested_version_ = 0;
  Capabilities capabilities_;
  std::map<ContextKind, ContextHandle> contexts_;
  std::unordered_map<const char*, Entry> entries_;
};

}  // namespace infolog::gl
