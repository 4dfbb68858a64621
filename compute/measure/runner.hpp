#pragma once

#include <functional>
#include <stop_token>

#include "compute/backends/workload_code.hpp"
#include "compute/measure/executor.hpp"
#include "compute/measure/watchdog.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

struct RunListener {
  ActivityListener on_activity = nullptr;  ///< Called on the watchdog's thread.
  /// Called on the runner's thread, with the result's position in the report.
  std::function<void(std::size_t, const Result&)> on_result = nullptr;
  /// Likewise, just before each verdict.
  std::function<void(const Evidence&)> on_evidence = nullptr;
};

/// A report with today's date, and every result pending.
Report begin_report(const Workload& workload, const Plan& plan, const Machine& machine);

/// Gives every result that is still pending this status and message.
void end_pending(Report& report, Status status, const std::string& message);

inline void cancel_pending(Report& report) {
  end_pending(report, Status::cancelled, "Cancelled before it finished.");
}

/// Runs every job of a plan on the calling thread. A job's failure never ends the plan; after a
/// cancel, the report holds what had finished, and the other jobs as `cancelled`.
Report run_plan(const WorkloadCode& workload, const Plan& plan, const Machine& machine,
                const std::stop_token& cancel = {}, const RunListener& listener = {},
                const ExecutorMaker& make_executor = built_in_executor);

}  // namespace speedlab
