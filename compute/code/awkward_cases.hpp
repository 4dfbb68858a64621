// The inputs on which code goes wrong.
#pragma once

#include "compute/code/oracle.hpp"
#include "compute/model/block.hpp"

namespace speedlab {

/// Every size up to 33, primes, a block ± 1, shapes that are not square: the smallest first.
std::vector<Case> awkward_cases(const Oracle& oracle, const Input& input, const Block& block);

/// The input with a lab's further sizes made small, each unlike the others. Where the size is an
/// exponent, that is made small too.
Input modest_input(const Oracle& oracle, Input input);

/// With options that give the code something to find.
Input input_of_size(const WorkloadCode& workload, Input input, Index size);

/// Whether a call may have another number of rows than of columns.
bool has_own_rows(const Workload& workload);

}  // namespace speedlab
