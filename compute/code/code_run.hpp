#pragma once

#include <filesystem>
#include <stop_token>

#include "compute/code/sandbox.hpp"
#include "compute/measure/runner.hpp"

namespace speedlab {

/// As run_plan(), for a plan with code or a lab. `built_in` is null for a lab. The files are
/// compiled side by side before anything is timed. Throws InputError for a lab that does not
/// compile.
Report run_plan_with_code(const WorkloadCode* built_in, const Plan& plan, const Machine& machine,
                          const Sandbox& sandbox, const std::stop_token& cancel = {},
                          const RunListener& listener = {});

}  // namespace speedlab
