// Makes one chosen call of a `solve`, so that its author can see its arrays and its prints.
#pragma once

#include "compute/code/code_tools.hpp"
#include "compute/model/check.hpp"
#include "compute/model/machine.hpp"
#include "compute/model/verdict.hpp"

namespace speedlab {

struct OneCallOutcome {
  std::optional<Program> program{};  ///< As a Run builds it. There is none without a GPU for it.
  Inspection inspection{};           ///< Its call and its output are the ones to show.
  Evidence evidence{};
  std::optional<FollowedThread> followed{};
};

/// The call is made under the back end's first checker, and as a Run would make it. `plan` has one
/// file. Throws InputError for a call that the workload does not have, and Interrupted.
OneCallOutcome make_one_call(const OneCall& wanted, const Plan& plan, const Machine& machine,
                             const CodeTools& tools);

}  // namespace speedlab
