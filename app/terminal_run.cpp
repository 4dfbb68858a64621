#include "app/terminal_run.hpp"

#include <fmt/format.h>

#include <iostream>
#include <stop_token>

#include "compute/machine/interrupt.hpp"
#include "compute/machine/system.hpp"
#include "compute/measure/limits.hpp"
#include "compute/measure/runner.hpp"
#include "compute/workloads/catalog.hpp"

namespace speedlab {
namespace {

/// One line that rewrites itself on a terminal, and a line for each step in a log.
class ProgressLine {
 public:
  ProgressLine() = default;
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;

  ~ProgressLine() {
    if (columns_) std::cerr << erase_line;
  }

  void show(const Activity& activity) {
    const std::string step =
        fmt::format("[{}/{}] {}", activity.job + 1, activity.jobs, activity.what);
    if (columns_) {
      const std::string line = fmt::format("{:3.0f}% {}", 100 * activity.share, step);
      std::cerr << erase_line << fmt::format("{:.{}}", line, *columns_ - 1) << std::flush;
    } else if (step != latest_) {
      std::cerr << step << '\n';
    }
    latest_ = step;
  }

 private:
  static constexpr const char* erase_line = "\r\x1b[K";

  std::optional<int> columns_ = terminal_columns();
  std::string latest_;
};

}  // namespace

TerminalRun run_in_terminal(const Plan& plan, Machine machine) {
  std::stop_source cancel;
  const InterruptHandler on_interrupt([&] { cancel.request_stop(); });
  machine.limits = measure_limits_for(plan, machine, cancel.get_token());
  ProgressLine line;
  Report report = run_plan(find_workload(plan.workload), plan, machine, cancel.get_token(),
                           {.on_activity = [&](const Activity& activity) { line.show(activity); }});
  return {std::move(report), cancel.stop_requested()};
}

}  // namespace speedlab
