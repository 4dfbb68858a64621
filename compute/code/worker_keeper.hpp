#pragma once

#include "compute/code/worker_link.hpp"

namespace speedlab {

/// Starts and watches the processes of one worker. This class looks after a lone process, and
/// RankKeeper after the ranks of an MPI worker, whose `process` is their launcher. Its calls throw
/// CaseFailure, or Interrupted after a cancel.
class WorkerKeeper {
 public:
  /// `memory` is what the process that takes the orders may use. The setting must outlive it.
  WorkerKeeper(const WorkerSetting& setting, Index memory) : setting_(setting), memory_(memory) {}
  WorkerKeeper(const WorkerKeeper&) = delete;
  WorkerKeeper& operator=(const WorkerKeeper&) = delete;
  virtual ~WorkerKeeper() = default;

  /// The command that starts the worker in the sandbox.
  [[nodiscard]] virtual Confinement launch(Confinement worker, const Access& access) const;

  /// Afterwards, the process's channel leads to whoever takes the orders.
  virtual void await_start(ConfinedProcess& /*process*/) {}
  /// Whether what the process prints is a launcher's, which a failed start quotes.
  [[nodiscard]] virtual bool is_launching() const { return false; }

  /// Throws if the worker has ended. `earlier` is what has been taken from the process's output.
  virtual void require_alive(ConfinedProcess& process, const Printed& earlier,
                             const std::vector<const Parameter*>& parameters);

  /// Throws if the worker can be seen to wait for ever. It has been silent `since` then, in a
  /// problem of so many bytes.
  virtual void require_progress(Clock::time_point /*since*/, Index /*problem_bytes*/) {}

  /// The failure with what the worker is doing, where that can be found out.
  [[nodiscard]] virtual CaseFailure with_whereabouts(const CaseFailure& failure) { return failure; }

  [[nodiscard]] virtual std::string last_words(const ConfinedProcess& process) const {
    return process.last_words();
  }

  /// Tells the processes that only this keeper reaches to end.
  virtual void hang_up() {}
  /// Hangs up, and waits until all that those processes printed has arrived.
  virtual void dismiss(ConfinedProcess& /*process*/) {}

  [[nodiscard]] virtual bool has_deadlocked() const { return false; }
  [[nodiscard]] virtual int hosts() const { return 1; }
  /// The limit that each rank but the first sets itself, or 0 for none.
  [[nodiscard]] virtual Index memory_of_other_ranks() const { return 0; }

 protected:
  [[nodiscard]] const WorkerSetting& setting() const { return setting_; }
  [[nodiscard]] Index memory() const { return memory_; }

 private:
  const WorkerSetting& setting_;
  Index memory_;
};

}  // namespace speedlab
