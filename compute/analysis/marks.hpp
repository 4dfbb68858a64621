// From the verdicts on a student's files to one mark, and from the marks to their ranks.
#pragma once

#include "compute/analysis/disturbance.hpp"
#include "compute/analysis/speedup.hpp"
#include "compute/model/mark.hpp"

namespace speedlab {

/// Against the report's baseline. Nothing if either time is spoiled.
std::optional<Speedup> marked_speedup(const Report& report, const Result& result);

/// From a report with the baseline and one student's files. Of each back end, the file with the
/// most points counts, and the worst of those is the status. Where all of those passed, the fastest
/// gives the time.
Mark mark_of(const std::string& student, const Report& report, bool is_late = false);

/// Equal for the same files, whatever they are compiled with.
std::string work_digest(const Report& report);

/// Gives those who handed in nothing to run their score: none of the baseline's cases.
void score_missing_work(std::vector<Mark>& marks, const Report& baseline);

/// Numbers those with a time, the fastest first, unless they earned no points. Times within noise
/// of the first of a rank share that rank, and so does the same code.
void rank_marks(std::vector<Mark>& marks);

}  // namespace speedlab
