// Plants usual mistakes in a lab's solutions, and runs the lab's cases on them.
#pragma once

#include <functional>

#include "compute/code/sandbox.hpp"
#include "compute/model/machine.hpp"
#include "compute/model/plan.hpp"
#include "compute/model/slip.hpp"

namespace speedlab {

/// A bound that is off by one. A thorough try has up to three, and sizes swapped, and each size or
/// setting ignored. Those do the same harm in any solution.
std::vector<Slip> slips_in(const CodeFile& file, const Workload& workload, bool is_thorough);

/// Gives each its end, by its answers alone: no checker runs, and nothing is timed. `plan` has the
/// lab. `on_done` may be called from any thread. Throws InputError, Unavailable or Interrupted.
void try_slips(std::vector<Slip>& slips, const Plan& plan, const Machine& machine,
               const Sandbox& sandbox, const std::stop_token& cancel,
               const std::function<void()>& on_done);

}  // namespace speedlab
