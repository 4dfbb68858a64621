// The cases on which a checker runs a `solve`.
#pragma once

#include "compute/code/check/checked_run.hpp"

namespace speedlab {

/// Throws CaseFailure for what ends the worker.
void run_checked_cases(const CheckTarget& target, WorkerLink& worker, CheckedRun& run);

}  // namespace speedlab
