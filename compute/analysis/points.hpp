// From the outcomes of a lab's cases to points. Run, Check and Mark all end here.
#pragma once

#include "compute/model/check.hpp"
#include "compute/model/report.hpp"
#include "compute/model/score.hpp"

namespace speedlab {

/// `counting` has at most one result of each back end, and `baseline` is the reference's, or null.
/// Each back end in `rules`, or else each result, earns an equal share of a case's points. The
/// fastest result that passed earns the points for speed, and noise counts in its favour. Points
/// that hang on a time that was disturbed on `machine` are not given, but left in doubt.
Score score_of(const std::vector<const Result*>& counting, const Result* baseline,
               const CodeRules& rules, bool is_late = false, const Machine& machine = {});

/// The speed-up with all of the noise in the student's favour.
double speedup_at_best(const CaseOutcome::Time& own, const CaseOutcome::Time& reference);

/// Of one file of a run, by itself.
Score score_of(const Report& report, const Result& result);
/// Check takes no time, so it gives no points for speed.
Score score_of(const CheckReport& report);

/// "7", "2.5" or "3.33".
std::string points_text(double points);

/// "2 of 3", with the points for speed.
std::string points_label(const CaseScore& one);
std::string points_label(const Score& score);

/// Why a case has its points: its fault, or its speed-up and the next step.
std::string case_remark(const CaseScore& one);

/// A line for each case and one for the sum, for a terminal. Empty without cases.
std::string score_text(const Score& score);

}  // namespace speedlab
