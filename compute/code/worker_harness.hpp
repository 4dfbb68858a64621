#pragma once

#include <deque>
#include <random>

#include "compute/backends/harness.hpp"
#include "compute/code/oracle.hpp"
#include "compute/code/worker_link.hpp"

namespace speedlab {

std::string wrong_answer_text(const Judgement& judgement);

Timing timing_in_parts(const Trace& trace);

/// Times a file in its worker. The worker runs a round of batches at a time, and their timings are
/// handed out one by one. The input differs from each execution to the next, and the last execution
/// of each round is judged before any of its timings is used. The code cannot tell which that is.
class WorkerHarness final : public Harness {
 public:
  /// Runs the code once on the problem just as it was chosen, which gives the answer that is shown.
  /// From then on it changes the problem's inputs. It notes a wrong answer in `result`.
  WorkerHarness(const Oracle& oracle, Problem& problem, WorkerLink& worker, Result& result,
                const Progress& progress);

  Timing run(Index batch) override;
  Timing run_in_parts() override;
  [[nodiscard]] Trace trace(Duration length) const override;
  void describe(Result& result) const override;

  void reset(Problem& /*problem*/, const std::stop_token& /*cancel*/) override {
  }  // Each round does.
  Judgement judge(Problem& problem, const std::stop_token& cancel) override;
  [[nodiscard]] bool keeps_time_limit() const override { return true; }
  [[nodiscard]] Seconds cpu_time_elsewhere() const override;

  [[nodiscard]] Timing first_timing() const { return first_timing_; }

 private:
  /// Runs a round on changing input, and judges it.
  void run_changing(Round round);
  [[nodiscard]] Round round_of(worker::Task task, Index batch, Duration length, int most);
  void refill(std::deque<Timing>& timings, const Round& round);
  void note_threads();
  [[nodiscard]] Input varied_input();
  [[nodiscard]] Timing timing_at(std::size_t index) const;
  void require_right(const Problem& judged, const Judgement& judgement, const std::string& when);

  const Oracle& oracle_;
  Problem& problem_;
  WorkerLink& worker_;
  Result& result_;
  const Progress& progress_;
  Slots slots_;
  bool is_on_device_;
  std::mt19937_64 random_{std::random_device()()};

  Judgement first_judgement_;
  Timing first_timing_;
  bool has_given_first_ = false;
  bool has_changed_input_ = false;
  bool has_noted_threads_ = false;

  RoundOutcome latest_;
  Index batch_ = 1;           ///< Of the latest round.
  Duration execution_{};      ///< What one took in the latest round.
  Duration overhead_{};       ///< What that round took beyond its executions.
  std::deque<Timing> walls_;  ///< Not yet handed out, like the next.
  std::deque<Timing> parts_;
};

}  // namespace speedlab
