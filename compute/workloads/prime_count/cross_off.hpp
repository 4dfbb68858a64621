// Three ways to set every p-th bit, for small, middling and large p. The sieve must start on a
// cache line. All three may write up to `overrun_bytes` past its end, which spares them a
// remainder.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "compute/base/range.hpp"

namespace speedlab::prime_count {

/// A pattern costs a load for each vector, and crossing off a store for each multiple. Measured,
/// they break even about here.
inline constexpr Index largest_pattern_prime = 384;

/// A pattern is read this far at a time: eight AVX-512 vectors.
inline constexpr Index pattern_reach = 512;

/// No less than a pattern's reach, nor than the largest dense prime.
inline constexpr Index overrun_bytes = 16'384;

/// Eight multiples of p span exactly p bytes, so its bits repeat every p bytes.
struct Pattern {
  const std::uint8_t* bytes;  ///< One period, and `pattern_reach` bytes more.
  std::uint32_t prime;
  std::uint32_t phase;  ///< The byte of the pattern that falls on the first of the sieve.
};

/// For each of the eight bits of a byte, the first byte in which a prime sets it.
using FirstBytes = std::array<std::uint16_t, 8>;

/// Overwrites the sieve with the union of the patterns.
void stamp_patterns(std::span<std::uint8_t> sieve, std::span<const Pattern> patterns);

/// For primes with many multiples in the sieve. Moves `firsts` on to the bytes that follow it.
void cross_off_dense(std::span<std::uint8_t> sieve, std::span<const std::uint32_t> primes,
                     FirstBytes* firsts);

/// For ascending primes with few multiples in the sieve. Moves `first_bits` on likewise.
void cross_off_sparse(std::span<std::uint8_t> sieve, std::span<const std::uint32_t> primes,
                      std::uint32_t* first_bits);

/// How many of the first `bits` bits are still clear.
Index count_survivors(const std::uint8_t* sieve, Index bits);

}  // namespace speedlab::prime_count
