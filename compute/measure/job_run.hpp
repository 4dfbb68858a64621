#pragma once

#include <memory>
#include <stop_token>

#include "compute/backends/harness.hpp"
#include "compute/measure/watchdog.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// What all jobs of a plan share.
struct RunSetting {
  const WorkloadCode& workload;
  const Plan& plan;
  const Machine& machine;
  std::stop_token cancel;
  Watchdog& watchdog;
};

/// Probes, samples and checks one variant, and fills in `result` as `passed`, `wrong`, `lucky` or
/// `stopped`. Every other outcome is an exception, which leaves what is known so far in `result`.
void measure_job(const RunSetting& setting, const VariantCode& variant, Problem& problem,
                 Result& result);

}  // namespace speedlab
