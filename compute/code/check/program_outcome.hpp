// What the end of a whole program's run means: a fault, an input that it lacked, or nothing.
#pragma once

#include "compute/code/check/checked_run.hpp"

namespace speedlab {

/// Ends the inspection, with the reason, if the program went astray for want of an argument, a file
/// or memory. The findings that may follow from that want are dropped.
bool blame_missing_input(const CheckTarget& target, const CheckedRun& run, Inspection& inspection);

/// For a program that came to its end: adds what its exit status and its printed verdict say. CUDA
/// code that launched no kernel is refused, so the inspection must have its coverage.
void judge_ended_program(const CheckTarget& target, const CheckedRun& run, Inspection& inspection);

}  // namespace speedlab
