#pragma once

#include <random>

#include "compute/code/oracle.hpp"
#include "compute/code/worker_link.hpp"
#include "compute/measure/sampler.hpp"

namespace speedlab {

Timing timing_in_parts(const Trace& trace);

/// Times code on the user's own problem. The input differs from each execution to the next, and
/// the last execution of each round is checked. The code cannot tell which that is.
class TimedRounds {
 public:
  /// It changes the problem's inputs. Its calls throw CaseFailure, and leave in `result` the
  /// answer.
  TimedRounds(const Oracle& oracle, Problem& problem, WorkerLink& worker, Result& result,
              std::stop_token cancel);

  /// One execution on the input just as it was chosen, which gives the answer that is shown.
  Duration run_first();

  /// Samples as built-in variants are sampled.
  Measurement sample(Duration first, std::optional<int> runs, Seconds time_limit);

  Trace trace();

  [[nodiscard]] bool has_inputs() const { return has_inputs_; }
  [[nodiscard]] const RoundOutcome& latest() const { return latest_; }

 private:
  /// Runs a round on changing input, and checks it.
  const RoundOutcome& run_changing(Round round);
  [[nodiscard]] Input varied_input();
  void keep_data_of(const Problem& checked);
  void require_right(const Judgement& judgement, const std::string& when);

  const Oracle& oracle_;
  Problem& problem_;
  WorkerLink& worker_;
  Result& result_;
  std::stop_token cancel_;
  Slots slots_;
  bool has_inputs_;
  bool changes_data_;
  std::mt19937_64 random_{std::random_device()()};
  RoundOutcome latest_;
  Duration overhead_{};  ///< What the latest round took beyond its executions.
};

}  // namespace speedlab
