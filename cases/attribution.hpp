// One fault, one finding. Every case reads logs and builds shaders, so a fault in something that
// common is met by hundreds of them. Each such rule has plain cases, which ask for it with nothing
// else going on. If those break the rule too, the fault is general: it fails the families that
// exist for it, and the other cases only mention it. If they do not, the case's setting caused it.
#pragma once

#include "harness/supervisor/plan.hpp"

namespace infolog {

/// Expects results as the worker gave them.
class GeneralFaults : public Attribution {
 public:
  [[nodiscard]] std::vector<std::string> controls_for(const Result& result) const override;
  [[nodiscard]] Result settle(Result result, const ResultsById& controls) const override;
};

}  // namespace infolog
