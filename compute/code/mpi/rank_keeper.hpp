#pragma once

#include "compute/code/mpi/rank_lines.hpp"
#include "compute/code/worker_link.hpp"

namespace speedlab {

/// Looks after the ranks of one MPI worker: it waits for them to start, and tells which of them
/// crashed, hangs or is cut off. Its calls throw CaseFailure, or Interrupted after a cancel.
class RankKeeper {
 public:
  /// `memory` is what rank 0 may use. The setting must outlive it.
  RankKeeper(const WorkerSetting& setting, const std::filesystem::path& folder, Index memory);

  /// The command that starts the worker on every rank.
  [[nodiscard]] Confinement launch(Confinement worker, Access access) const;

  /// Afterwards, the launcher's channel leads to rank 0.
  void await_ranks(ConfinedProcess& launcher);

  /// Throws if a rank or the launcher has ended.
  void require_alive(ConfinedProcess& launcher, const std::vector<const Parameter*>& parameters);

  /// Throws if all ranks wait for each other. Rank 0 has been silent `since` then, in a problem of
  /// so many bytes.
  void require_progress(Clock::time_point since, Index problem_bytes);

  /// The failure with what each rank is doing, or in its place a host that does not answer.
  [[nodiscard]] CaseFailure with_whereabouts(const CaseFailure& failure);

  /// Those of the rank that ended first, if one has.
  [[nodiscard]] std::string last_words() const;

  /// Hangs up, and gives the launcher time to end.
  void dismiss(ConfinedProcess& launcher);

  [[nodiscard]] bool has_deadlocked() const { return has_deadlocked_; }
  [[nodiscard]] int hosts() const { return lines_.hosts(); }
  [[nodiscard]] Index memory_of_other_ranks() const { return memory_of_others_; }
  void hang_up() { lines_.hang_up(); }

 private:
  [[nodiscard]] int first_to_fail() const;
  [[nodiscard]] CaseFailure failure_of(int rank, ConfinedProcess& launcher,
                                       const std::vector<const Parameter*>& parameters) const;
  [[nodiscard]] CaseFailure cut_off(const std::string& host) const;
  [[nodiscard]] Seconds patience(Index problem_bytes) const;

  const WorkerSetting& setting_;
  std::filesystem::path folder_;
  Index memory_;
  Index memory_of_others_;
  RankLines lines_;
  Clock::time_point asked_{};
  std::vector<std::uint64_t> stuck_calls_;  ///< Each rank's count, while all of them wait.
  Seconds stuck_for_{};
  bool has_deadlocked_ = false;
};

}  // namespace speedlab
