#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/model/case_outcome.hpp"

namespace speedlab {

struct CaseScore {
  std::string name;
  bool is_hidden = false;
  CaseOutcome::End end = CaseOutcome::End::not_run;  ///< The worst among the files that count.
  std::string reason{};
  double earned = 0;  ///< For the answer, like the next.
  double most = 0;
  double speed_earned = 0;
  double speed_most = 0;
  std::optional<double> speedup{};       ///< The best among the files that passed.
  std::optional<SpeedStep> next_step{};  ///< The lowest that it has not reached.
  bool is_near_a_step = false;           ///< Another take of its time could change its points.
  std::string time_remark{};  ///< On noise or a disturbance that bears on its points for speed.
};

/// The points of one student's work. Without cases, passing earns 1.
struct Score {
  std::vector<CaseScore> cases{};
  double earned = 0;  ///< In all, after any loss for lateness.
  double most = 0;
  double late_factor = 1;  ///< As it was applied.
  /// Why some points could be neither given nor refused here. Such a score is no grade yet.
  std::string doubt{};
};

}  // namespace speedlab
