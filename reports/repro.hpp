#pragma once

#include "harness/protocol/messages.hpp"

namespace infolog {

/// How the program is to reach the driver that the case ran on.
struct DriverSetup {
  std::string library;
  std::string vendor_library;
  std::map<std::string, std::string> environment;
};

/// A standalone C program from a result that was traced `as_program`. If the case broke a rule,
/// the program stops at the last breach and checks nothing else; otherwise it has every check.
std::string reproducer(const Target& target, const Result& result, const CaseInfo& info,
                       const DriverSetup& driver);

}  // namespace infolog
