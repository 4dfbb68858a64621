// Cuts a call's arrays down to windows that a person can read.
#pragma once

#include "compute/code/oracle.hpp"
#include "compute/model/shown_call.hpp"

namespace speedlab {

/// "size 1,024".
std::string size_call_label(Index size);

/// The items in a row of this array, or 0 if it has a single index. `size` is the call's.
Index row_length_of(const WorkloadCode& workload, const Slot& slot, Index size);

/// Whether the right answer is at hand within a few seconds. A built-in reference cannot be
/// cancelled.
bool is_quick_to_solve(const WorkloadCode& workload, const Input& input);

/// Adds the grids and the tally of a call at `size`, round its first wrong cell if it has one.
void add_grids(const Oracle& oracle, const Slots& got, const Slots& wanted, Index size,
               const Judgement& judgement, ShownCall& call);

/// The call whose wrong answer the problem holds. It has no grids if they would take too long.
ShownCall shown_call_of(const Oracle& oracle, const Problem& problem, const Judgement& judgement);

}  // namespace speedlab
