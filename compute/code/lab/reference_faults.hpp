#pragma once

#include "compute/code/code_tools.hpp"

// Faults of a lab's reference for which right answers would fail. Each is an InputError.

namespace speedlab {

/// `answered` holds what `solve` has just written. That may be called again on the same inputs.
void require_every_cell_written(const Slots& answered,
                                const std::function<void(const Slots&)>& solve);

/// Compares a reference that works in `float` with the same text in `double`, on `input`. It passes
/// if that comparison cannot be made within the time limit.
void require_accuracy(const CodeFile& reference, const Input& input, const CodeTools& tools);

}  // namespace speedlab
