#pragma once

#include <cstdint>
#include <vector>

#include "compute/base/range.hpp"

namespace speedlab::prime_count {

/// The largest r with r·r ≤ n.
Index integer_root(Index n);

/// The primes up to `limit`, ascending. A sieve up to n needs those up to √n, and finding them is
/// part of its time.
std::vector<std::uint32_t> sieving_primes(Index limit);

}  // namespace speedlab::prime_count
