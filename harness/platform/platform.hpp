// The window system, behind one interface. egl/ and glx/ implement it.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "harness/protocol/journal.hpp"
#include "harness/protocol/messages.hpp"

namespace infolog {

/// Null for none.
using ContextHandle = void*;

struct ContextRequest {
  std::string_view profile;
  int version = 0;  ///< 45 is 4.5, and 0 is any.
  ContextKind kind = ContextKind::main;
  ContextHandle share = nullptr;
};

/// A device that has started. Each call into the driver is named in the journal first.
class Display {
 public:
  virtual ~Display() = default;

  /// How the display was opened: as text for reports, and as the Access that opens it again.
  [[nodiscard]] virtual std::string name() const = 0;
  [[nodiscard]] virtual Access access() const = 0;

  /// Creates a context, with a pbuffer if the device has them. Null if the driver refuses.
  virtual ContextHandle create_context(const ContextRequest& request) = 0;
  /// Makes the context current on the calling thread.
  virtual bool make_current(ContextHandle context) = 0;
  virtual void destroy(ContextHandle context) = 0;
  virtual void terminate() = 0;

  /// A GL function, or null.
  [[nodiscard]] virtual void* address(const char* name) const = 0;
  /// Whether the display advertises support for no-error contexts.
  [[nodiscard]] virtual bool has_no_error_contexts() const = 0;
  /// Why the call just made was refused.
  [[nodiscard]] virtual std::string last_failure() const = 0;
};

/// The devices of one library. One that cannot list them has a single device.
class Platform {
 public:
  virtual ~Platform() = default;

  [[nodiscard]] virtual int count() const = 0;
  [[nodiscard]] virtual DeviceFacts describe(int index) const = 0;
  /// Throws an Error with the reason.
  [[nodiscard]] virtual std::unique_ptr<Display> open(int index) = 0;
};

/// Thrown if the library is a glvnd vendor library, which can be loaded only through glvnd.
struct VendorLibrary {};

/// Loads the library and never unloads it, because drivers do not survive that. Throws Error.
std::unique_ptr<Platform> load_platform(const Access& access, Journal& journal);

/// What a C program needs to run GL calls on whatever driver it is linked with.
struct OpeningCode {
  std::string libraries;  ///< For the compiler's command line.
  std::string includes;
  std::string get_proc_address;  ///< The name of the function.
  std::string lookup;            ///< Its definition, if the window system's own will not do.
  /// C definitions: `open_context()` if the script stays in one context, and otherwise the context
  /// functions listed in c_statements.hpp.
  std::string functions;
  std::map<ContextKind, std::string> new_context;  ///< The call that makes each.
  std::string destroy_context;                     ///< Its definition, which few programs need.
};

/// The platform of `access` is tried if the usual way gives no display.
OpeningCode opening_code(const Access& access, std::string_view profile,
                         const std::set<ContextKind>& kinds, bool switches_context);

namespace egl {
std::unique_ptr<Platform> load_platform(const Access& access, Journal& journal);
OpeningCode opening_code(const Access& access, std::string_view profile,
                         const std::set<ContextKind>& kinds, bool switches_context);
}  // namespace egl

namespace glx {
std::unique_ptr<Platform> load_platform(const Access& access, Journal& journal);
OpeningCode opening_code(std::string_view profile, const std::set<ContextKind>& kinds,
                         bool switches_context);
}  // namespace glx

}  // namespace infolog
