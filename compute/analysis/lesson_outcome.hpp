#pragma once

#include "compute/model/report.hpp"

namespace speedlab {

/// A lesson's words for one report. Either the first two are given, with their figures filled in,
/// or the last is, which says why they are not. All are empty during a run.
struct LessonOutcome {
  std::string answer;
  std::string explanation;
  std::string disagreement;
};

LessonOutcome lesson_outcome(const Report& report);

/// An answer and an expectation that say who won this run, with a margin for other machines.
/// Nothing where no one did.
std::optional<std::pair<std::string, Expectation>> expectation_from(const Report& report);

/// The label of a lesson's bar, with "OpenCL" for "CUDA" where that ran in its place.
std::string as_it_ran(const Report& report, std::string words);

}  // namespace speedlab
