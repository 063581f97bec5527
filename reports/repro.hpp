// What to hand to a driver's maintainer.
#pragma once

#include "harness/protocol/messages.hpp"

namespace infolog {

struct Reproduction {
  const Target& target;
  /// If the case broke a rule, its script is already shrunk. Otherwise it has all its checks.
  const Result& result;
  const CaseInfo& info;
  const std::vector<RuleInfo>& rules;
  Access access;
};

/// A standalone C program that exits with 1 while the fault is there, and with 0 once it is gone.
std::string reproducer(const Reproduction& subject);
/// A bug report in Markdown, with that program in it.
std::string bug_report(const Reproduction& subject);

/// The command that compiles the program, once it is saved as repro.c.
std::string build_command(const Access& access);

}  // namespace infolog
