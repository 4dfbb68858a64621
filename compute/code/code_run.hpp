#pragma once

#include "compute/code/sandbox.hpp"
#include "compute/measure/runner.hpp"
#include "compute/model/check.hpp"

// `built_in` is null for a lab, and for a whole program. Both calls throw InputError for a lab that
// cannot serve.

namespace speedlab {

/// As run_plan(), for a plan with code or a lab. The files are compiled and checked side by side
/// before anything is timed.
Report run_plan_with_code(const WorkloadCode* built_in, const Plan& plan, const Machine& machine,
                          const Sandbox& sandbox, const std::stop_token& cancel = {},
                          const RunListener& listener = {});

/// The same run, of one file, which keeps all that the checkers found and no time. Throws
/// Interrupted.
CheckReport check_code(const WorkloadCode* built_in, const CheckRequest& request,
                       const Machine& machine, const Sandbox& sandbox,
                       const std::stop_token& cancel);

}  // namespace speedlab
