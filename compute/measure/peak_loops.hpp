// The loops that find a CPU's limits, on the widest vector units that it has.
#pragma once

#include <cstdint>

#include "compute/base/range.hpp"

namespace speedlab {

// Pointers must start on a cache line, and counts be multiples of 16.
void fill_past_cache(std::uint32_t* cells, Index count);
void add_past_cache(const std::uint32_t* a, const std::uint32_t* b, std::uint32_t* c, Index count);

/// Returns how many 32-bit operations it did.
Index spin_vector_units(Index rounds);

}  // namespace speedlab
