#pragma once

#include "compute/code/oracle.hpp"
#include "compute/code/worker_link.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

/// Probes, samples and checks a compiled file, and fills in `result` as `passed`, `wrong`, `failed`
/// or `stopped`. It changes the problem's inputs. Throws Interrupted, and
/// std::runtime_error where the reference fails.
void try_code(const Oracle& oracle, const Plan& plan, const WorkerSetting& setting,
              Problem& problem, Result& result);

}  // namespace speedlab
