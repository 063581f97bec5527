#include "harness/gl/session.hpp"

namespace infolog::gl {
namespace {

constexpr int kAnyVersion = 0;

/// Newest first: a driver may give exactly the version asked for.
std::vector<int> versions_to_try(std::string_view profile) {
  if (profile == "es") return {32, 31, 30, 20};
  std::vector<int> versions = {46, 45, 44, 43, 42, 41, 40, 33, 32};
  if (profile == "compat") versions.push_back(kAnyVersion);
  return versions;
}

}  // namespace

Session::Session(std::unique_ptr<Display> display, Journal& journal, std::string profile)
    : display_(std::move(display)), journal_(journal), profile_(std::move(profile)) {
  ContextHandle context = nullptr;
  for (const int version : versions_to_try(profile_)) {
    requested_version_ = version;
    context = display_->create_context({profile_, version});
    if (context != nullptr) break;
  }
  if (context == nullptr || !display_->make_current(context))
    throw Error("{}", display_->last_failure());
  contexts_[ContextKind::main] = context;
  capabilities_ = read_capabilities(*display_, journal_);
  if (capabilities_.profile != profile_) {
    destroy_all();
    throw Error("the context that came back is {}", capabilities_.profile);
  }
}

/// A driver may accept the request for a special context, and give a plain one.
bool Session::is_granted(ContextKind kind) const {
  if (kind == ContextKind::debug) return read_capabilities(*display_, journal_).debug;
  if (kind != ContextKind::no_error) return true;
  return capabilities_.has_context_flags() ? read_capabilities(*display_, journal_).no_error
                                           : display_->has_no_error_contexts();
}

bool Session::make_current(ContextKind kind) {
  if (kind == ContextKind::none) return display_->make_current(nullptr);
  const bool is_new = !contexts_.contains(kind);
  if (is_new) {
    // A context can take 200 MB, so only one is kept beside the main one. The exception is
    // `unshared` and `twin`, which may exist together.
    const auto is_twin = [](ContextKind it) {
      return it == ContextKind::unshared || it == ContextKind::twin;
    };
    while (contexts_.size() > 1 && !(is_twin(kind) && is_twin(contexts_.rbegin()->first)))
      destroy(contexts_.rbegin()->first);
    ContextHandle share = kind == ContextKind::sharing ? contexts_.at(ContextKind::main) : nullptr;
    ContextRequest request{profile_, requested_version_, kind, share};
    if (kind == ContextKind::other_api)
      request = capabilities_.es ? ContextRequest{"compat", kAnyVersion, kind}
                                 : ContextRequest{"es", 20, kind};
    contexts_[kind] = display_->create_context(request);
  }
  ContextHandle& context = contexts_[kind];
  if (context != nullptr && display_->make_current(context) && (!is_new || is_granted(kind)))
    return true;
  display_->make_current(nullptr);
  if (context != nullptr) display_->destroy(std::exchange(context, nullptr));
  return false;
}

void Session::destroy(ContextKind kind) {
  if (const auto node = contexts_.extract(kind); node && node.mapped() != nullptr)
    display_->destroy(node.mapped());
}

void Session::destroy_all() {
  display_->make_current(nullptr);
  while (!contexts_.empty()) destroy(contexts_.rbegin()->first);
}

void Session::replace_contexts() {
  destroy_all();
  if (!make_current(ContextKind::main))
    throw Error("the context was lost, and no new one was granted");
}

void Session::terminate() {
  destroy_all();
  display_->terminate();
}

const Session::Entry& Session::entry(const char* name, const Promotion& promotion) {
  const auto [found, is_new] = entries_.try_emplace(name);
  if (is_new) {
    Entry& entry = found->second;
    entry.name = name;
    if (capabilities_.version < (capabilities_.es ? promotion.es : promotion.gl)) {
      entry.name += capabilities_.es ? promotion.es_suffix : promotion.gl_suffix;
    }
    entry.address = display_->address(entry.name.c_str());
  }
  return found->second;
}

}  // namespace infolog::gl
