#pragma once

#include "compute/measure/executor.hpp"

namespace speedlab {

/// The executions of one timing.
struct Batch {
  Index executions = 1;
  bool in_parts = false;  ///< Whether kernels and copies are timed too, which takes one execution.
};

inline constexpr Batch once{};
inline constexpr Batch in_parts{1, true};

/// One harness on one problem, under the watchdog, from its preparation to its last execution.
class Trial {
 public:
  Trial(const RunSetting& setting, Executor& executor, Problem& problem, Result& result);

  [[nodiscard]] const Harness& harness() const { return *harness_; }
  [[nodiscard]] const Progress& progress() const { return progress_; }

  void reset() { harness_->reset(problem_, setting_.cancel); }

  /// Times a batch. One that a pause falls into is dropped and taken again, with a fresh limit.
  /// Throws CaseFailure at the limit, which is for one execution.
  Timing run(Batch batch, Duration limit, double share);

  /// Gives the latest execution's answer. If that is wrong, it notes it in the result, and throws
  /// CaseFailure with `remark` as the last sentence.
  std::string require_right(const std::string& remark = "");

  /// One more execution, with no time limit: its like has just finished within it.
  Trace trace(Index lead_in);

 private:
  [[nodiscard]] CaseFailure stopped_after(Duration elapsed) const;

  const RunSetting& setting_;
  Problem& problem_;
  Result& result_;
  CostCurve cost_;
  Progress progress_;
  std::stop_callback<std::function<void()>> on_cancel_;
  std::unique_ptr<Harness> harness_;
};

}  // namespace speedlab
