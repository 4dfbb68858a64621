#pragma once

#include "compute/code/mpi/rank_lines.hpp"
#include "compute/code/worker_keeper.hpp"

namespace speedlab {

/// Looks after the ranks of one MPI worker: it waits for them to start, and tells which of them
/// crashed, hangs or is cut off. Rank 0 takes the orders.
class RankKeeper final : public WorkerKeeper {
 public:
  RankKeeper(const WorkerSetting& setting, const std::filesystem::path& folder, Index memory);

  [[nodiscard]] Confinement launch(Confinement worker, const Access& access) const override;
  void await_start(ConfinedProcess& launcher) override;
  [[nodiscard]] bool is_launching() const override { return is_launching_; }

  /// Throws if a rank or the launcher has ended.
  void require_alive(ConfinedProcess& launcher, const Printed& earlier,
                     const std::vector<const Parameter*>& parameters) override;

  /// Throws if all ranks wait for each other.
  void require_progress(Clock::time_point since, Index problem_bytes) override;

  /// The failure with what each rank is doing, or in its place a host that does not answer.
  [[nodiscard]] CaseFailure with_whereabouts(const CaseFailure& failure) override;

  /// Those of the rank that ended first, if one has.
  [[nodiscard]] std::string last_words(const ConfinedProcess& launcher) const override;

  void hang_up() override { lines_.hang_up(); }
  void dismiss(ConfinedProcess& launcher) override;

  [[nodiscard]] bool has_deadlocked() const override { return has_deadlocked_; }
  [[nodiscard]] int hosts() const override { return lines_.hosts(); }
  [[nodiscard]] Index memory_of_other_ranks() const override;

 private:
  [[nodiscard]] int first_to_fail() const;
  [[nodiscard]] CaseFailure failure_of(int rank, ConfinedProcess& launcher,
                                       const std::vector<const Parameter*>& parameters) const;
  [[nodiscard]] CaseFailure cut_off(const std::string& host) const;
  [[nodiscard]] Seconds patience(Index problem_bytes) const;

  std::filesystem::path folder_;
  Index memory_of_others_;
  RankLines lines_;
  Clock::time_point asked_{};
  std::vector<std::uint64_t> stuck_calls_;  ///< Each rank's count, while all of them wait.
  Seconds stuck_for_{};
  bool is_launching_ = true;
  bool has_deadlocked_ = false;
};

}  // namespace speedlab
