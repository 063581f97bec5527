// Reports one driver fault as one finding. Every case builds shaders and reads logs, so a basic
// fault shows up in hundreds of cases. Each basic rule therefore has plain cases, which check it in
// the simplest setting. If they break the rule too, the fault is general: it fails only the cases
// listed for it in plain_cases.hpp, and the others just mention it. If the plain cases pass, the
// failing case's own setting caused the fault.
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
