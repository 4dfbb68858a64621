#include "app/terminal_run.hpp"

#include <fmt/format.h>

#include <iostream>
#include <stop_token>

#include "compute/base/errors.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/platform/interrupt.hpp"
#include "compute/platform/system.hpp"
#include "compute/measure/limits.hpp"
#include "compute/measure/runner.hpp"
#include "compute/session/remote/far_machine.hpp"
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

void tell_wait(const std::string& state) { std::cerr << state << '\n'; }

Report run_here(const Planner& planner, const std::stop_token& cancel) {
  Machine machine = describe_host();
  const Plan plan = planner(machine);  // Refuses bad input before CUDA takes seconds to start.
  machine.cuda = describe_cuda();
  require_gpu(plan, machine.cuda);
  machine.limits = measure_limits_for(plan, machine, cancel);
  ProgressLine line;
  return run_plan(find_workload(plan.workload), plan, machine, cancel,
                  {.on_activity = [&](const Activity& activity) { line.show(activity); }});
}

Report run_there(const Planner& planner, const Launcher& launcher, const std::stop_token& cancel) {
  const auto begin_on = [&](const Machine& machine) {
    const Plan plan = planner(machine);
    require_gpu(plan, machine.cuda);
    return begin_report(find_workload(plan.workload), plan, machine);
  };
  Report report = begin_on(unknown_machine(launcher));  // Refuses bad input before any login.
  FarMachine far(launcher, Terminal::shared, cancel);
  bool connected = false;
  try {
    report = begin_on(far.connect(tell_wait));
    connected = true;
    ProgressLine line;
    far.run(report.plan, [&](const Machine& machine) { report.machine = machine; },
            {[&](const Activity& activity) { line.show(activity); },
             [&](std::size_t index, const Result& result) { report.results.at(index) = result; }});
  } catch (const Interrupted&) {
    cancel_pending(report);
  } catch (const RemoteError& error) {
    if (!connected) throw;
    std::cerr << error.what() << '\n';
    end_pending(report, Status::failed, error.what());
  }
  return report;
}

}  // namespace

TerminalRun run_in_terminal(const Planner& planner, const std::optional<Launcher>& launcher) {
  std::stop_source cancel;
  const InterruptHandler on_interrupt([&] { cancel.request_stop(); });
  Report report = launcher ? run_there(planner, *launcher, cancel.get_token())
                           : run_here(planner, cancel.get_token());
  return {std::move(report), cancel.stop_requested()};
}

Machine inspect_in_terminal(const std::optional<Launcher>& launcher) {
  if (!launcher) {
    Machine machine = describe_machine();
    machine.limits = measure_limits(machine, 0, {});
    return machine;
  }
  std::stop_source cancel;
  const InterruptHandler on_interrupt([&] { cancel.request_stop(); });
  FarMachine far(*launcher, Terminal::shared, cancel.get_token());
  far.connect(tell_wait);
  return far.measure_limits(tell_wait);
}

}  // namespace speedlab
