// One block's part of the sieve: the numbers wheel·k + residue for a stretch of k, a bit for each,
// in shared memory. Among them the multiples of a prime p are simply every p-th bit.
//
// Shared memory has 32 banks, and serves a warp at full speed only if its threads use different
// ones. So bit i lies in bank i mod 32: any 32 multiples in a row then fall into 32 different
// banks.
#pragma once

#include <cuda_runtime.h>

#include "compute/base/range.hpp"

namespace speedlab::prime_count {

constexpr unsigned wheel = 2 * 3 * 5 * 7 * 11;  // Leaves 480 of 2,310 numbers to be sieved.
constexpr unsigned warp_size = 32;
constexpr unsigned whole_warp = 0xFFFFFFFF;
constexpr unsigned bits_per_row = 32 * warp_size;  // One word in each bank.
constexpr unsigned threads_per_block = 1024;

/// Smaller primes hit most words, so it is quicker to lay down their pattern than their multiples.
constexpr unsigned first_prime_without_pattern = 67;

struct alignas(8) SievingPrime {
  unsigned prime;
  unsigned wheel_inverse;  ///< wheel · wheel_inverse ≡ 1 modulo the prime.
};

struct Segment {
  unsigned* words;  ///< A set bit marks a composite number.
  unsigned bits;
  Index first_k;
  unsigned residue;

  /// The first bit whose number is a multiple of the prime.
  [[nodiscard]] __device__ unsigned first_multiple(SievingPrime p) const {
    const auto past = static_cast<unsigned>((first_k + Index{residue} * p.wheel_inverse) % p.prime);
    return past == 0 ? 0 : p.prime - past;
  }

  /// The same without a division. For a prime over 8,192 the quotient is under 2²⁰, so a float
  /// has it to within one.
  [[nodiscard]] __device__ unsigned first_multiple_of_large(SievingPrime p) const {
    const Index position = first_k + Index{residue} * p.wheel_inverse;
    const unsigned quotient =
        __float2uint_rn(__fdividef(static_cast<float>(position), static_cast<float>(p.prime)));
    const auto ahead = static_cast<int>(quotient * p.prime - static_cast<unsigned>(position));
    return ahead < 0 ? ahead + p.prime : ahead;
  }

  /// Sets the bit at `depth` in a bank: that is bit 32·depth + bank of the segment.
  __device__ void mark(unsigned bank, unsigned depth) const {
    atomicOr(words + depth / 32 * warp_size + bank, 1U << depth % 32);
  }
};

/// The multiples of a small prime in the words that one thread fills, which lie in one bank.
template <unsigned Prime>
class Pattern {
 public:
  __device__ explicit Pattern(const Segment& segment) {
    const unsigned first_bit = threadIdx.x / warp_size * bits_per_row + threadIdx.x % warp_size;
    const auto k = static_cast<unsigned>(segment.first_k % Prime) + first_bit;
    const unsigned remainder = (k % Prime * wheel + segment.residue) % Prime;
    constexpr unsigned per_depth = inverse_of(wheel * warp_size);
    shift_ = (Prime - remainder) * per_depth % Prime;
  }

  __device__ unsigned next_word() {
    constexpr unsigned comb = every_prime_th_bit();
    constexpr unsigned drift = threads_per_block % Prime;     // The next word is that much deeper.
    const unsigned word = __funnelshift_lc(0, comb, shift_);  // Zero for a shift of 32 or more.
    shift_ = min(shift_ - drift, shift_ - drift + Prime);     // Unsigned: subtracts modulo Prime.
    return word;
  }

 private:
  static __device__ constexpr unsigned inverse_of(unsigned value) {
    unsigned inverse = 1;
    while (inverse * value % Prime != 1) ++inverse;
    return inverse;
  }

  static __device__ constexpr unsigned every_prime_th_bit() {
    unsigned comb = 0;
    for (unsigned bit = 0; bit < 32; bit += Prime) comb |= 1U << bit;
    return comb;
  }

  unsigned shift_;
};

template <class... Patterns>
__device__ void fill_with(const Segment& segment, unsigned words, Patterns... patterns) {
  for (unsigned word = threadIdx.x; word < words; word += threads_per_block) {
    segment.words[word] = (patterns.next_word() | ...);
  }
}

template <unsigned... Primes>
__device__ void lay_patterns(const Segment& segment, unsigned words) {
  fill_with(segment, words, Pattern<Primes>(segment)...);
}

/// A warp marks one prime's multiples, 32 at a time. Each thread stays in one bank.
inline __device__ void mark_as_warp(const Segment& segment, unsigned prime, unsigned first) {
  const unsigned bit = first + threadIdx.x % warp_size * prime;
  const unsigned bank = bit % warp_size;
  const unsigned end = (segment.bits + warp_size - 1) / warp_size;
  unsigned depth = bit / warp_size;
#pragma unroll 1
  for (; depth + 3 * prime < end; depth += 4 * prime) {
#pragma unroll
    for (unsigned step = 0; step < 4; ++step) segment.mark(bank, depth + step * prime);
  }
#pragma unroll
  for (unsigned step = 0; step < 3; ++step) {
    if (depth + step * prime < end) segment.mark(bank, depth + step * prime);
  }
}

/// A large prime has too few multiples here to occupy a warp, so one thread marks them.
inline __device__ void mark_as_thread(const Segment& segment, SievingPrime p) {
#pragma unroll 1
  for (unsigned bit = segment.first_multiple_of_large(p); bit < segment.bits; bit += p.prime) {
    segment.mark(bit % warp_size, bit / warp_size);
  }
}

/// The unmarked bits in the words that this thread filled.
inline __device__ unsigned count_unmarked(const Segment& segment, unsigned words) {
  const unsigned bank = threadIdx.x % warp_size;
  const auto depths = static_cast<int>((segment.bits + warp_size - 1 - bank) / warp_size);
  unsigned count = 0;
  for (unsigned word = threadIdx.x; word < words; word += threads_per_block) {
    const int in_use = max(0, depths - static_cast<int>(word - bank));
    count += __popc(~(segment.words[word] | __funnelshift_lc(0, ~0U, in_use)));
  }
  return count;
}

}  // namespace speedlab::prime_count
