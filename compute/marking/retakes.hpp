// When a file of a marking runs again, and which of its two results then counts.
#pragma once

#include "compute/model/report.hpp"

namespace speedlab {

/// `runs` is how often the file has run in this marking, so 0 for a result of an earlier one.
/// A disturbed time is taken again at once. What the machine could not do waits for the next
/// marking.
bool needs_retake(const Machine& machine, const Result& result, int runs);

/// Whether a retake takes the place of the result before it. A fault that shows only then does.
bool supersedes(const Machine& machine, const Result& retake, const Result& before);

}  // namespace speedlab
