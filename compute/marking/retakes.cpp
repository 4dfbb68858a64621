#include "compute/marking/retakes.hpp"

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/marks.hpp"

namespace speedlab {

bool needs_retake(const Machine& machine, const Result& result, int runs) {
  if (runs == 0 && (result.status() == Status::unavailable || !result.unchecked.empty()))
    return true;
  if (result.status() == Status::stopped) return runs < 2 && shares_cores(machine, result);
  switch (disturbance_of(machine, result)) {
    case Disturbance::none:
      return false;
    case Disturbance::unsteady:
      return runs == 1;  // If it varies twice on a quiet machine, the code itself does.
    case Disturbance::spoiled:
      return runs < 3;
  }
  return false;
}

bool supersedes(const Machine& machine, const Result& retake, const Result& before) {
  if (before.status() == Status::unavailable) return true;
  if (retake.status() == Status::unavailable) return false;
  if (!before.measurement()) return true;
  if (!retake.measurement()) return retake.status() != Status::stopped;
  const auto doubts = [&](const Result& result) {
    return std::pair(result.unchecked.size(), disturbance_of(machine, result));
  };
  return doubts(retake) < doubts(before);
}

}  // namespace speedlab
