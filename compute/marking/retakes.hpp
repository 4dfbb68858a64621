// When a file of a marking runs again, and what counts of its two takes.
#pragma once

#include <optional>

#include "compute/model/report.hpp"

namespace speedlab {

/// `runs` is how often the file has run in this marking, so 0 for a result of an earlier one.
/// A disturbed time is taken again at once, also that of a case. What the machine could not do
/// waits for the next marking. A baseline that points for speed depend on is always taken twice.
bool needs_retake(const Machine& machine, const Result& result, int runs);

/// The files of a student's report that need one, and those within noise of a step of speed. The
/// latter get their retakes in one marking only, or else marking often would raise their points.
std::vector<CodeFile> files_to_retake(const Report& report, int runs);

/// Whether a retake takes the place of the result before it. A fault that shows only then does.
bool supersedes(const Machine& machine, const Result& retake, const Result& before);

/// The result that counts, with the better time in each case: for a student the one that earns
/// more against `baseline`, and for the baseline itself, where that is null, the steadier,
/// or else one that is much quicker.
/// Nothing if the retake changes nothing.
std::optional<Result> after_retake(const Machine& machine, const Result& retake,
                                   const Result& before, const Result* baseline = nullptr);

}  // namespace speedlab
