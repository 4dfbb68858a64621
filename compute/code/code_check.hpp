// Checks for a whole plan or for one file, with the exercise that they need.
#pragma once

#include "compute/code/check/checker.hpp"
#include "compute/model/result.hpp"

namespace speedlab {

/// `built_in` is null for a lab and for a whole program. Throws InputError for a lab that does not
/// compile, and Interrupted.
CheckReport check_code(const WorkloadCode* built_in, const CheckRequest& request,
                       const Sandbox& sandbox, const std::stop_token& cancel);

/// Makes a result that could not run on a GPU `checked`, or says why it is not.
void judge_by_check(const CheckReport& check, Result& result);

/// An OpenMP file that passed is wrong if it has a race, and then loses its time.
void judge_by_races(const CheckReport& check, Result& result);

/// Adds the findings to a result whose status stands, as one from a GPU does.
void add_check(const CheckReport& check, Result& result);

}  // namespace speedlab
