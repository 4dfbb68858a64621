// Untimed calls at the sizes where code goes wrong, before any is timed.
#pragma once

#include <optional>

#include "compute/code/awkward_cases.hpp"
#include "compute/code/oracle.hpp"
#include "compute/code/worker_link.hpp"

namespace speedlab {

/// Runs cases on one worker.
class CaseRunner {
 public:
  CaseRunner(const Oracle& oracle, std::stop_token cancel)
      : oracle_(oracle), cancel_(std::move(cancel)) {}

  /// Throws CaseFailure, which then names the size, at the first that fails.
  void require_all(WorkerLink& worker, const std::vector<Case>& cases);

  /// Makes one call, and shows it even if it is right. Throws CaseFailure if it is not.
  ShownCall show(WorkerLink& worker, const Case& one);

  /// The code was wrong on `input`. Gives the fault at the smallest size that is found to fail
  /// within a second or two, if that is smaller. The worker must still be alive.
  std::optional<CaseFailure> smaller_failure(WorkerLink& worker, const Input& input);

  /// The one on this input whose accesses are counted.
  [[nodiscard]] Case counted(const Input& input) const;

  /// The one that was begun last.
  [[nodiscard]] const Case& latest() const { return latest_; }

  /// Whether any has run on more than one OpenMP thread.
  [[nodiscard]] bool has_seen_team() const { return has_seen_team_; }

  /// The last one that failed, which is the smallest that was found.
  [[nodiscard]] const Case& failed() const { return failed_; }

 private:
  /// Throws for a fault that ends the worker, and gives a wrong answer's. A right answer is shown
  /// in `if_right`, unless that is null.
  std::optional<CaseFailure> failure_of(WorkerLink& worker, const Case& one,
                                        ShownCall* if_right = nullptr);
  CaseFailure narrowed(WorkerLink& worker, Case failing, CaseFailure fault);

  const Oracle& oracle_;
  std::stop_token cancel_;
  Case latest_;
  bool has_seen_team_ = false;
  Case failed_{{1, {}}};
  Index largest_passed_ = 0;  ///< Of the plain ones, which have no other shape or values.
};

}  // namespace speedlab
