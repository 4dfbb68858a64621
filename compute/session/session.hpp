#pragma once

#include <mutex>

#include "compute/base/errors.hpp"
#include "compute/code/sandbox.hpp"
#include "compute/measure/runner.hpp"
#include "compute/model/diagnosis.hpp"
#include "compute/model/slip.hpp"
#include "compute/platform/child_process.hpp"
#include "compute/session/remote/launcher.hpp"

namespace speedlab {

/// Makes the plan for a machine, since defaults and limits follow it. Throws InputError.
using Planner = std::function<Plan(const Machine&)>;

/// Where work runs: without a launcher, on the calling thread.
struct Destination {
  std::optional<Launcher> launcher = std::nullopt;
  Terminal terminal = Terminal::none;  ///< Whether the launcher may ask for a password.
  bool needs_sandbox = false;          ///< Without one there, nothing runs: see NoSandbox.
};

/// A destination has no sandbox, and needs one. The message says why.
class NoSandbox : public InputError {
 public:
  using InputError::InputError;
};

/// Hears of a run while it goes on. Any member may be null.
struct SessionListener {
  std::function<void(const std::string& state)> on_wait = nullptr;  ///< Until a far end answers.
  std::function<void(const Machine&)> on_machine = nullptr;         ///< Once it has its limits.
  RunListener run{};
};

struct RunOutcome {
  Report report;
  /// Why the connection broke off, if it did. What had not arrived by then is `failed`.
  std::string broken_off{};
};

/// The one way to run a plan, for the window, the command line, `serve` and the recorders. It holds
/// the workloads, and remembers what it has found out about this computer. Any thread may call it.
class Session {
 public:
  /// With the built-in workloads.
  Session();
  explicit Session(std::vector<WorkloadCode> workloads);

  [[nodiscard]] const Catalog& catalog() const { return catalog_; }
  /// Null for a workload that only a report describes.
  [[nodiscard]] const WorkloadCode* find_code(std::string_view workload) const;

  /// This computer, with its GPUs. The first call starts the CUDA driver, which can take seconds.
  Machine local_machine();

  /// What other people's code runs in here. The first call tries it out.
  const Sandbox& sandbox();

  /// The machine, with its limits measured. Throws RemoteError or Interrupted.
  Machine inspect(const Destination& destination, const std::stop_token& cancel = {},
                  const SessionListener& listener = {});

  /// Blocks until the plan has run. After a cancel, the report holds what had finished. Throws
  /// InputError before anything starts, or RemoteError if a far end never answers.
  RunOutcome run(const Planner& planner, const Destination& destination = {},
                 const std::stop_token& cancel = {}, const SessionListener& listener = {});

  /// On this computer. Throws InputError or Interrupted.
  CheckReport check(const CheckRequest& request, const std::stop_token& cancel = {});

  /// The files to hand out, as students_copy_of() makes them on this computer.
  LabData::Files students_copy(const Lab& lab, const std::stop_token& cancel = {});

  /// Runs the plan's lab on each slip, on this computer.
  void try_slips(std::vector<Slip>& slips, const Plan& plan, const std::stop_token& cancel,
                 const std::function<void()>& on_done);

  /// Why a file is slow on this computer. Throws InputError or Interrupted.
  Diagnosis explain(const ExplainRequest& request, const std::stop_token& cancel = {},
                    const DiagnosisListener& listener = nullptr);

  /// This machine with its MPI's version, latency and bandwidth, which it takes a launch to learn.
  /// Only the plan's launcher and ranks count.
  Machine with_mpi(Machine machine, const Plan& plan, const std::stop_token& cancel);

 private:
  /// Also those of CUDA's `gpu` and OpenCL's `device`, unless they are negative.
  Machine with_limits(int gpu, int device, const std::stop_token& cancel);
  Report run_here(const Planner& planner, bool needs_sandbox, const std::stop_token& cancel,
                  const SessionListener& listener);
  [[nodiscard]] RunOutcome run_there(const Planner& planner, const Destination& destination,
                                     const std::stop_token& cancel,
                                     const SessionListener& listener) const;

  std::vector<WorkloadCode> workloads_;
  Catalog catalog_;

  std::mutex mutex_;
  std::optional<CudaInfo> cuda_;
  OpenClInfo opencl_;
  Limits limits_;
  std::string mpi_name_;  ///< With its version, once that has been asked for.
  std::optional<Sandbox> sandbox_;
};

}  // namespace speedlab
