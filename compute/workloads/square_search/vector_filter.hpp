#pragma once

#include "compute/workloads/square_search/tuned.hpp"

namespace speedlab::square_search {

/// The CPU cuts the sheet of candidates into tiles, numbered row by row.
inline constexpr Index tile_columns = 64;  // Four AVX-512 vectors, enough to hide their latency.
inline constexpr Index tile_rows = 256;    // Makes setting a tile up about 2% of its cost.

Index count_tiles(Index n);

/// The matches in those tiles, found with the widest vector units that this CPU has.
Count search_tiles(const Search& search, Range tiles);

}  // namespace speedlab::square_search
