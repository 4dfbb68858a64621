#include "compute/workloads/prime_count/segment_sieve.hpp"

#include <algorithm>
#include <cmath>

#include "compute/workloads/prime_count/sieving_primes.hpp"

namespace speedlab::prime_count {
namespace {

/// Blocks are a whole number of these, so that each starts aligned and takes whole patterns.
constexpr Index grain_bits = 8 * pattern_reach;

/// Keeps a thread's memory under 2 MiB, whatever its L2 cache.
constexpr Index largest_segment_bytes = Index{1} << 20;

/// The length of the fewest equal parts of `bits` that are no longer than about `most`.
Index even_part(Index bits, Index most) {
  return round_up(divide_up(bits, divide_up(bits, most)), grain_bits);
}

/// Rosser and Schoenfeld's bound, for the size of an array.
Index most_primes_up_to(Index limit) {
  const auto x = static_cast<double>(limit + 2);
  return static_cast<Index>(1.26 * x / std::log(x));
}

/// For each odd p up to the largest pattern prime, bytes in which every p-th bit is set.
constexpr auto pattern_bytes = [] {
  std::array<std::array<std::uint8_t, largest_pattern_prime + pattern_reach>,
             largest_pattern_prime / 2 + 1>
      table{};
  for (std::size_t p = 3; p <= largest_pattern_prime; p += 2) {
    auto& bytes = table[p / 2];
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += p) {
      bytes[bit / 8] |= static_cast<std::uint8_t>(1 << (bit % 8));
    }
  }
  return table;
}();

/// A sieving prime is odd, so eight successive multiples fall on the eight different bits of a
/// byte.
FirstBytes first_bytes_of(std::uint32_t prime, std::uint32_t first_bit) {
  FirstBytes bytes{};
  for (std::uint32_t turn = 0, bit = first_bit; turn < 8; ++turn, bit += prime) {
    bytes[bit % 8] = static_cast<std::uint16_t>(bit / 8);
  }
  return bytes;
}

std::span<const std::uint32_t> primes_in(const ResidueClasses& classes, Index begin, Index end) {
  return {classes.primes().data() + begin, classes.primes().data() + end};
}

}  // namespace

SieveLayout::SieveLayout(Index n, const Caches& caches) {
  const Index class_bits = n / wheel_for(n) + 1;
  const Index level1_bits = 8 * std::clamp(caches.level1, pattern_reach, largest_segment_bytes);
  // The other half of the L2 cache is for the primes and their places.
  const Index level2_bits =
      std::max(level1_bits, 8 * std::min(caches.level2 / 2, largest_segment_bytes));
  // Measured: for under four multiples, a visit to each block costs more than the L1 cache saves.
  largest_block_prime = level1_bits / 4;
  // From here on a prime has under 64 multiples in a block, and too many would go to the overrun.
  largest_dense_prime = std::clamp(level1_bits / 64, largest_pattern_prime, overrun_bytes);
  segment_bits =
      even_part(class_bits, integer_root(n) > largest_block_prime ? level2_bits : level1_bits);
  block_bits = even_part(segment_bits, level1_bits);
  segments_per_class = divide_up(class_bits, segment_bits);
}

SegmentSieve::SegmentSieve(Index n, const SieveLayout& layout)
    : layout_(layout),
      sieve_(layout.segment_bits / 8 + overrun_bytes),
      first_bytes_(most_primes_up_to(layout.largest_dense_prime)),
      first_bits_(most_primes_up_to(integer_root(n))) {}

Count SegmentSieve::count_primes(const ResidueClasses& classes, Piece&& segments) {
  Count count = 0;
  for (Index index = segments.begin; index < segments.end && segments.go_on(layout_.segment_bits);
       ++index) {
    const Stretch whole = classes[index / layout_.segments_per_class];
    const Index skipped = index % layout_.segments_per_class * layout_.segment_bits;
    if (skipped == 0 || index != next_segment_) started_in_blocks_ = started_in_segments_ = 0;
    next_segment_ = index + 1;
    const Index bits = std::min(layout_.segment_bits, whole.bits - skipped);
    if (bits > 0) count += sieve_segment(classes, {whole.residue, whole.first + skipped, bits});
  }
  return count;
}

Index SegmentSieve::sieve_segment(const ResidueClasses& classes, const Stretch& segment) {
  for (Index start = 0; start < segment.bits; start += layout_.block_bits) {
    const Index bits = std::min(layout_.block_bits, segment.bits - start);
    sieve_block(classes, {segment.residue, segment.first + start, bits}, sieve_.data() + start / 8);
  }

  // The primes from `large` on cross the whole segment at once.
  const Index needed = classes.primes_needed(segment);
  const Index large = std::min(needed, classes.primes_up_to(layout_.largest_block_prime));
  for (Index index = std::max(large, started_in_segments_); index < needed; ++index) {
    first_bits_.data()[index] = classes.first_multiple(index, segment);
  }
  started_in_segments_ = needed;
  cross_off_sparse({sieve_.data(), sieve_.data() + divide_up(segment.bits, 8)},
                   primes_in(classes, large, needed), first_bits_.data() + large);
  return count_survivors(sieve_.data(), segment.bits);
}

void SegmentSieve::sieve_block(const ResidueClasses& classes, const Stretch& block,
                               std::uint8_t* bytes) {
  // The primes fall into three runs: patterns, from `dense` on, and from `sparse` on.
  const Index needed =
      std::min(classes.primes_needed(block), classes.primes_up_to(layout_.largest_block_prime));
  const Index dense = std::min(needed, classes.primes_up_to(largest_pattern_prime));
  const Index sparse = std::min(needed, classes.primes_up_to(layout_.largest_dense_prime));

  std::array<Pattern, largest_pattern_prime / 2> patterns;
  for (Index index = 0; index < dense; ++index) {
    const std::uint32_t prime = classes.primes()[index];
    const std::uint32_t byte = first_bytes_of(prime, classes.first_multiple(index, block))[0];
    patterns[index] = {pattern_bytes[prime / 2].data(), prime, byte == 0 ? 0 : prime - byte};
  }
  for (Index index = std::max(dense, started_in_blocks_); index < sparse; ++index) {
    first_bytes_.data()[index] =
        first_bytes_of(classes.primes()[index], classes.first_multiple(index, block));
  }
  for (Index index = std::max(sparse, started_in_blocks_); index < needed; ++index) {
    first_bits_.data()[index] = classes.first_multiple(index, block);
  }
  started_in_blocks_ = needed;

  const std::span sieve(bytes, bytes + divide_up(block.bits, 8));
  stamp_patterns(sieve, {patterns.data(), patterns.data() + dense});
  cross_off_dense(sieve, primes_in(classes, dense, sparse), first_bytes_.data() + dense);
  cross_off_sparse(sieve, primes_in(classes, sparse, needed), first_bits_.data() + sparse);
}

}  // namespace speedlab::prime_count
