#include "compute/analysis/disturbance.hpp"

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"

namespace speedlab {
namespace {

Disturbance disturbance_at(double spread, const Machine& machine, const Result& result) {
  constexpr double useless_spread = 0.5;
  if (shares_cores(machine, result) || spread > useless_spread) return Disturbance::spoiled;
  return spread > wide_spread ? Disturbance::unsteady : Disturbance::none;
}

}  // namespace

Disturbance disturbance_of(const Machine& machine, const Result& result) {
  if (!result.measurement()) return Disturbance::none;
  return disturbance_at(spread_of(*result.measurement()), machine, result);
}

Disturbance disturbance_of(const Machine& machine, const Result& result, const CaseOutcome& one) {
  if (!one.time) return Disturbance::none;
  return disturbance_at((one.time->upper - one.time->lower) / 2 / one.time->median, machine,
                        result);
}

}  // namespace speedlab
