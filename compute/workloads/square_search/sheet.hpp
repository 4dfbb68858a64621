// The tuned variants lay the candidates out in rows of 65,536 and walk down the columns. Since
// 65,536² is 2³², the low 32 bits of the square then grow by the same step from row to row:
//
//     (i + 65,536)² = i² + 131,072·i   (modulo 2³²)
//
// So each candidate's square costs one 32-bit addition. A match must agree with the target in those
// bits, and only the rare column where one does is tested again in 64.
#pragma once

#include <cstdint>

#include "compute/base/range.hpp"

namespace speedlab::square_search {

inline constexpr Index row_length = 65'536;
inline constexpr auto step_per_row = static_cast<std::uint32_t>(2 * row_length);

constexpr Index rows_of_sheet(Index n) { return divide_up(2 * n, row_length); }

}  // namespace speedlab::square_search
