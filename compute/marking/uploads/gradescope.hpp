// Gradescope's results.json and submission_metadata.json, as its autograder's docs specify them.
#pragma once

#include <filesystem>
#include <string>

#include "compute/model/mark.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// A test for each case, of which the hidden ones show once the grades are published. Work without
/// a grade has no score. `report` is null where nothing could be run.
std::string gradescope_results(const Gradebook& gradebook, const Mark& mark, const Report* report);

/// Whether it was handed in after the due date, or after the latest extension of any of its
/// students. Throws InputError.
bool is_late_in_gradescope(std::string_view metadata);

}  // namespace speedlab
