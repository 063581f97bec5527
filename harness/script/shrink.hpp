#pragma once

#include "harness/script/script.hpp"

namespace infolog {

/// The script up to its first breach of `rule`, without its other checks. If it has no such breach,
/// it is taken to end in the call that crashed.
Script up_to_breach(Script script, std::string_view rule);

/// A smaller and plainer script with the same last record and the same premises for it, of which
/// `still_fails` holds. The script itself if there is none.
Script shrink(Script script, const std::function<bool(const Script&)>& still_fails);

/// For a case that broke nothing: one of each sort among its first `count` checks of these rules,
/// every command before them, and only the queries that they need.
Script with_own_checks(Script script, const std::vector<std::string>& rules, size_t count);

}  // namespace infolog
