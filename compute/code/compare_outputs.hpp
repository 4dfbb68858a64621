#pragma once

#include "compute/code/call.hpp"

namespace speedlab {

/// Integers must be equal. A floating-point item is right if |got − want| is at most `tolerance`
/// times the larger of |want| and the root mean square of its output. The answer is the first
/// output, or its sum. With `columns`, an output of whole rows is read as a matrix.
Judgement compare_outputs(const Slots& got, const Slots& wanted, double tolerance, Index columns);

/// Gives whether the item at a position is right, by the same rule.
std::function<bool(Index)> item_test_of(const Slot& got, const Slot& wanted, double tolerance);

/// Whether this item of an `out` is still what it was before the call.
bool holds_poison(const Slot& slot, Index position);

/// Whether the array can be read as rows of so many items.
bool is_matrix(const Slot& slot, Index columns);

/// "out[1][0]", "sums[5]" or "*sum". `columns` is 0 where there are no rows.
std::string cell_name(const Slot& slot, Index position, Index columns);

/// One of the items in `bytes`. A floating-point one has at most so many digits.
std::string item_text_at(NumberType type, std::span<const std::byte> bytes, Index position,
                         int digits);

}  // namespace speedlab
