// A sieve of Eratosthenes that never leaves the caches. A residue class is cut into blocks that fit
// the L1 cache, where nearly all the crossing off happens. Only primes that seldom hit a block
// wait for a whole segment of blocks, which fits the L2 cache.
#pragma once

#include "compute/backends/cpu/aligned_array.hpp"
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/common/count.hpp"
#include "compute/workloads/prime_count/cross_off.hpp"
#include "compute/workloads/prime_count/residue_classes.hpp"

namespace speedlab::prime_count {

/// How each class is cut up. Segments are numbered class by class.
struct SieveLayout {
  SieveLayout(Index n, const Caches& caches);

  [[nodiscard]] Pieces split(const ResidueClasses& classes, const Cpu& cpu) const {
    return cpu.split(classes.count() * segments_per_class, segment_bits);
  }

  Index block_bits;
  Index segment_bits;
  Index segments_per_class;
  Index largest_dense_prime;
  Index largest_block_prime;
};

/// One thread's sieve, on cache lines of its own. Only the constructor allocates.
class alignas(64) SegmentSieve {
 public:
  SegmentSieve(Index n, const SieveLayout& layout);

  /// The primes in those segments.
  Count count_primes(const ResidueClasses& classes, Piece&& segments);

 private:
  void sieve_block(const ResidueClasses& classes, const Stretch& block, std::uint8_t* bytes);
  Index sieve_segment(const ResidueClasses& classes, const Stretch& segment);

  SieveLayout layout_;
  AlignedArray<std::uint8_t> sieve_;

  // Where each prime goes on, so that a segment that follows the last one needs no divisions.
  // A prime starts only when the sieve reaches its square.
  AlignedArray<FirstBytes> first_bytes_;
  AlignedArray<std::uint32_t> first_bits_;
  Index next_segment_ = 0;
  Index started_in_blocks_ = 0;
  Index started_in_segments_ = 0;
};

}  // namespace speedlab::prime_count
