#include "compute/session/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <future>

#include "compute/backends/cuda/devices.hpp"
#include "compute/backends/opencl/devices.hpp"
#include "compute/base/errors.hpp"
#include "compute/code/code_run.hpp"
#include "compute/code/lab/hand_out.hpp"
#include "compute/code/lab/slips.hpp"
#include "compute/code/mpi/mpi_limits.hpp"
#include "compute/diagnosis/diagnose.hpp"
#include "compute/formats/gpu_choice.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/measure/limits.hpp"
#include "compute/platform/system.hpp"
#include "compute/session/remote/far_code.hpp"
#include "compute/workloads/built_in.hpp"

namespace speedlab {
namespace {

template <class Listener, class... News>
void tell(const Listener& listener, const News&... news) {
  if (listener) listener(news...);
}

/// Gives the far machine's facts. Throws NoSandbox.
const Machine& connect_to(FarMachine& far, const Destination& destination,
                          const SessionListener& listener) {
  const Machine& machine =
      far.connect([&](const std::string& state) { tell(listener.on_wait, state); });
  if (destination.needs_sandbox && !far.sandbox_obstacle().empty())
    throw NoSandbox(far.sandbox_obstacle());
  return machine;
}

/// Starts a far end that takes code, and gives what `work` makes of it.
template <class Work>
auto with_far_code(const Destination& destination, const std::string& mpi_launcher,
                   const std::stop_token& cancel, const SessionListener& listener,
                   const Work& work) {
  throw_if_cancelled(cancel);
  Launcher launcher = destination.launcher.value();
  launcher.allows_code = true;
  launcher.mpi_launcher = mpi_launcher;
  FarMachine far(launcher, destination.terminal, cancel);
  const Machine machine = connect_to(far, destination, listener);
  return work(far, machine, [&](const std::string& doing, double share) {
    tell(listener.on_step, doing, share);
  });
}

void require_explainable(const ExplainRequest& request) {
  if (request.file.backend != Backend::opencl) return;
  throw InputError(
      "Speedlab cannot explain OpenCL code. Run times its kernel and its copies apart, and the "
      "same kernel in CUDA can be explained without a GPU.");
}

}  // namespace

Session::Session() : Session(built_in_workloads()) {}

Session::Session(std::vector<WorkloadCode> workloads, std::string code_obstacle)
    : workloads_(std::move(workloads)),
      catalog_(workloads_.begin(), workloads_.end()),
      code_obstacle_(std::move(code_obstacle)) {}

void Session::require_code_allowed(const Destination& destination) const {
  if (!destination.is_far()) {
    if (!code_obstacle_.empty()) throw NeedsAnotherMachine(code_obstacle_);
  } else if (const Launcher& launcher = destination.launcher.value(); !launcher.allows_code) {
    throw InputError(
        fmt::format("{} takes no code. Tick “Allow code” in that machine's settings{}.",
                    launcher.name, code_obstacle_.empty() ? ", or run on this computer" : ""));
  }
}

void Session::require_code_here(const Destination& destination) {
  require_code_allowed(destination);
  if (destination.needs_sandbox && !sandbox().works()) throw NoSandbox(sandbox().obstacle());
}

const WorkloadCode* Session::find_code(std::string_view workload) const {
  const auto found = std::ranges::find(workloads_, workload, &Workload::id);
  return found == workloads_.end() ? nullptr : &*found;
}

const Sandbox& Session::sandbox() {
  const std::scoped_lock lock(mutex_);
  if (!sandbox_) sandbox_.emplace();
  return *sandbox_;
}

Machine Session::local_machine() {
  Machine machine = describe_host();
  const std::scoped_lock lock(mutex_);
  if (!cuda_) {
    std::future<OpenClInfo> opencl =
        std::async(std::launch::async, [] { return describe_opencl(); });
    cuda_ = describe_cuda();
    opencl_ = opencl.get();
  }
  machine.cuda = *cuda_;
  machine.opencl = opencl_;
  machine.limits = limits_;
  if (!mpi_name_.empty()) machine.mpi.name = mpi_name_;
  // MPI's files are compiled when they run, as users' are.
  if (!code_obstacle_.empty() && machine.mpi.obstacle.empty()) machine.mpi = {"", code_obstacle_};
  return machine;
}

Machine Session::with_limits(int gpu, int device, const std::stop_token& cancel) {
  Machine machine = local_machine();
  machine.limits = measure_limits(machine, gpu, cancel);
  if (device >= 0) machine.limits = with_opencl_limits(machine, device, cancel);
  const std::scoped_lock lock(mutex_);
  limits_ = machine.limits;
  return machine;
}

Machine Session::with_mpi(Machine machine, const Plan& plan, const std::stop_token& cancel) {
  if (machine.mpi.name.empty()) return machine;
  const bool is_local = plan.mpi_launcher.empty();
  if (is_local && machine.limits.mpi_bandwidth > 0) return machine;
  std::future<std::string> asked = std::async(std::launch::async, mpi_name_with_version);
  const int ranks = is_local ? 2 : std::max(2, std::ranges::max(plan.ranks));
  machine.limits = with_mpi_limits(machine, {ranks, 1, plan.mpi_launcher, true}, sandbox(), cancel);
  if (const std::string name = asked.get(); !name.empty()) machine.mpi.name = name;
  const std::scoped_lock lock(mutex_);
  mpi_name_ = machine.mpi.name;
  if (is_local) limits_ = machine.limits;
  return machine;
}

Machine Session::inspect(const Destination& destination, const std::stop_token& cancel,
                         const SessionListener& listener) {
  if (!destination.launcher) {
    Machine machine = with_limits(0, local_machine().opencl.has_gpu() ? 0 : -1, cancel);
    throw_if_cancelled(cancel);
    return machine;
  }
  const auto on_wait = [&](const std::string& state) { tell(listener.on_wait, state); };
  Launcher launcher = *destination.launcher;
  launcher.allows_code = false;
  FarMachine far(launcher, destination.terminal, cancel);
  far.connect(on_wait);
  return far.measure_limits(on_wait,
                            destination.launcher->allows_code ? listener.on_lack : nullptr);
}

RunOutcome Session::run(const Planner& planner, const Destination& destination,
                        const std::stop_token& cancel, const SessionListener& listener) {
  if (destination.launcher) return run_there(planner, destination, cancel, listener);
  return {run_here(planner, destination.needs_sandbox, cancel, listener)};
}

CheckReport Session::check(const CheckPlanner& planner, const Destination& destination,
                           const std::stop_token& cancel, const SessionListener& listener) {
  if (destination.launcher) {
    require_code_allowed(destination);
    // Refuses bad input before any login.
    const Plan early = planner(unknown_machine(*destination.launcher)).plan;
    return with_far_code(destination, early.mpi_launcher, cancel, listener,
                         [&](FarMachine& far, const Machine& machine, const StepListener& on_step) {
                           return check_there(far, catalog_, planner(machine), on_step);
                         });
  }
  require_code_here(destination);
  const CheckRequest request = planner(describe_host());
  const WorkloadCode* built_in = request.plan.lab ? nullptr : find_code(request.plan.workload);
  if (built_in != nullptr && request.size)
    require_memory(*built_in, *request.size, describe_host());
  const bool may_use_gpu =
      on_device(request.file.backend) && (built_in != nullptr || request.plan.lab);
  if (may_use_gpu) require_devices(request.plan, local_machine());
  return check_code(built_in, request, may_use_gpu ? local_machine() : describe_host(), sandbox(),
                    cancel);
}

LabData::Files Session::students_copy(const Lab& lab, const Destination& destination,
                                      const std::stop_token& cancel,
                                      const SessionListener& listener) {
  if (lab.is_students_copy) throw InputError("This is already the students' copy of a lab.");
  if (destination.launcher) {
    require_code_allowed(destination);
    return with_far_code(destination, "", cancel, listener,
                         [&](FarMachine& far, const Machine&, const StepListener& on_step) {
                           return students_copy_there(far, lab, on_step);
                         });
  }
  require_code_here(destination);
  return students_copy_of(lab, describe_host(), sandbox(), cancel);
}

void Session::try_slips(std::vector<Slip>& slips, const Plan& plan, const Destination& destination,
                        const std::stop_token& cancel, const SessionListener& listener) {
  if (slips.empty()) return;
  if (destination.launcher) {
    require_code_allowed(destination);
    with_far_code(destination, plan.mpi_launcher, cancel, listener,
                  [&](FarMachine& far, const Machine&, const StepListener& on_step) {
                    try_slips_there(far, slips, plan, on_step);
                  });
    return;
  }
  require_code_here(destination);
  std::atomic<int> done = 0;
  tell(listener.on_step, "Trying slips", 0.0);
  speedlab::try_slips(slips, plan, local_machine(), sandbox(), cancel, [&] {
    tell(listener.on_step, "Trying slips", ++done / static_cast<double>(slips.size()));
  });
}

Diagnosis Session::explain(const ExplainPlanner& planner, const Destination& destination,
                           const std::stop_token& cancel, const SessionListener& listener) {
  if (destination.launcher) {
    require_code_allowed(destination);
    const ExplainRequest early = planner(unknown_machine(*destination.launcher));
    require_explainable(early);
    return with_far_code(destination, early.plan.mpi_launcher, cancel, listener,
                         [&](FarMachine& far, const Machine& machine, const StepListener& on_step) {
                           return explain_there(far, catalog_, planner(machine), on_step);
                         });
  }
  require_code_here(destination);
  const ExplainRequest request = planner(describe_host());
  require_explainable(request);
  const Plan& plan = request.plan;
  require_memory(workload_of(plan, catalog_), plan.sizes.front(), describe_host());
  require_devices(plan, local_machine());
  tell(listener.on_step, "Measuring this machine's limits", 0.0);
  const Machine machine = with_limits(on_device(request.file.backend) ? plan.gpu : -1, -1, cancel);
  return diagnose(plan.lab ? nullptr : find_code(plan.workload), request, machine, sandbox(),
                  cancel, listener.on_step);
}

Report Session::run_here(const Planner& planner, bool needs_sandbox, const std::stop_token& cancel,
                         const SessionListener& listener) {
  Plan plan = planner(describe_host());  // Refuses bad input before CUDA starts.
  if (plan.runs_code()) require_code_allowed({});
  const WorkloadCode* workload =
      plan.lab ? nullptr : find_code(find_workload(catalog_, plan.workload).id);
  if (needs_sandbox && !sandbox().works()) throw NoSandbox(sandbox().obstacle());
  // Which back end draws the GPU's bar is known only now.
  if (opencl_stands_in(local_machine(), plan.gpu)) plan = planner(local_machine());
  require_devices(plan, local_machine());
  Machine machine = with_limits(plan.uses(Backend::cuda) ? plan.gpu : -1,
                                plan.uses(Backend::opencl) ? plan.device : -1, cancel);
  if (plan.uses(Backend::mpi)) machine = with_mpi(machine, plan, cancel);
  tell(listener.on_machine, machine);
  if (plan.runs_code() || plan.uses(Backend::mpi))
    return run_plan_with_code(workload, plan, machine, sandbox(), cancel, listener.run);
  return run_plan(*workload, plan, machine, cancel, listener.run);
}

RunOutcome Session::run_there(const Planner& planner, const Destination& destination,
                              const std::stop_token& cancel,
                              const SessionListener& listener) const {
  const auto begin_on = [&](const Machine& machine) {
    const Plan plan = planner(machine);
    require_devices(plan, machine);
    return begin_report(workload_of(plan, catalog_), plan, machine);
  };
  // Refuses bad input before any login.
  RunOutcome outcome{begin_on(unknown_machine(*destination.launcher))};
  Report& report = outcome.report;
  const auto on_machine = [&](const Machine& machine) {
    tell(listener.on_machine, report.machine = machine);
  };
  const auto on_result = [&](std::size_t index, const Result& result) {
    tell(listener.run.on_result, index, report.results.at(index) = result);
  };

  bool connected = false;
  try {
    throw_if_cancelled(cancel);
    Launcher launcher = *destination.launcher;
    launcher.mpi_launcher = report.plan.mpi_launcher;
    // A far end is allowed to run code only for a plan that has some.
    launcher.allows_code = report.plan.runs_code();
    if (launcher.allows_code) require_code_allowed(destination);
    FarMachine far(launcher, destination.terminal, cancel);
    report = begin_on(connect_to(far, destination, listener));
    connected = true;
    far.run(report.workload, report.plan, on_machine, {listener.run.on_activity, on_result});
  } catch (const Interrupted&) {
    cancel_pending(report);
  } catch (const RemoteError& error) {
    if (!connected) throw;
    outcome.broken_off = error.what();
    end_pending(report, Status::failed, outcome.broken_off);
  }
  return outcome;
}

}  // namespace speedlab
