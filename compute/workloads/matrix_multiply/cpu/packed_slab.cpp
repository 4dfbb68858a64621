// Packing takes n² steps beside the product's n³, so plain loops are fast enough.
#include "compute/workloads/matrix_multiply/cpu/packed_slab.hpp"

#include <algorithm>
#include <bit>

namespace speedlab::matrix_multiply {
namespace {

constexpr Index words_per_cache_line = 64 / sizeof(Word);
constexpr Index prefetch_rows = 8;  // About as many cache lines as a core can have on their way.
constexpr Cell sign_of_low_half = 0x8000;

Word low_halves(Cell first, Cell second) { return (first & 0xFFFF) | (second << 16); }

/// The low half is read as signed, so when it is negative the high half must make up 2¹⁶.
Word signed_halves(Cell cell) { return cell + 2 * (cell & sign_of_low_half); }

Word swapped_halves(Cell cell) { return std::rotl(signed_halves(cell), 16); }

bool all_fit_16_bits(const Cell* cells, Index count) {
  Cell bits = 0;
  for (Index index = 0; index < count; ++index) bits |= cells[index] + sign_of_low_half;
  return bits <= 0xFFFF;
}

/// Follows `pairs` pairs of rows, each `width` words long, with the sums of their products.
void append_surplus(Word* words, Index pairs, Index width) {
  Word* surplus = words + 2 * pairs * width;
  std::fill_n(surplus, width, 0);
  for (; words != surplus; words += 2 * width) {
    for (Index lane = 0; lane < width; ++lane) surplus[lane] += words[lane] * words[width + lane];
  }
}

/// Rows that lie an odd number of cache lines apart do not compete for one set of the cache.
Index odd_cache_lines(Index words) {
  return (divide_up(words, words_per_cache_line) | 1) * words_per_cache_line;
}

/// Tiles at the edge of C also read words that packing never writes.
AlignedArray<Word> zeroed_words(Index count) {
  AlignedArray<Word> words(count);
  std::fill_n(words.data(), count, 0);
  return words;
}

}  // namespace

PackedSlab::PackedSlab(const Matrices& m, const Microkernel& kernel, Index most_steps)
    : m_(m),
      panel_width_(kernel.columns),
      a_stride_(odd_cache_lines(most_steps)),
      a_(zeroed_words(round_up(m.n, kernel.rows) * a_stride_)),
      b_(zeroed_words(round_up(m.n, kernel.columns) * most_steps)) {}

bool PackedSlab::fits_16_bits(const Slab& slab, Index part) const {
  const Index depth = slab.ks.size();
  return all_fit_16_bits(m_.a + part * m_.n + slab.ks.begin, depth) &&
         all_fit_16_bits(m_.b + slab.ks.begin * m_.n + part * depth, depth);
}

// If the depth is odd, the last cell of A is paired with a zero, so its partner in B can be
// anything.
void PackedSlab::pack_row_of_a(const Slab& slab, Index row) const {
  const Cell* cells = m_.a + row * m_.n + slab.ks.begin;
  const Index depth = slab.ks.size();
  const bool odd = depth % 2 != 0;
  Word* words = row_of_a(row);
  if (slab.form == Form::cells) {
    std::copy_n(cells, depth, words);
    if (odd) words[depth] = 0;
    Word surplus = 0;
    for (Index pair = 0; pair < slab.pairs(); ++pair)
      surplus += words[2 * pair] * words[2 * pair + 1];
    words[slab.steps() - 1] = surplus;
    return;
  }
  words = std::transform(cells, cells + slab.high_steps(), words, signed_halves);
  for (Index pair = 0; pair < depth / 2; ++pair) {
    words[pair] = low_halves(cells[2 * pair], cells[2 * pair + 1]);
  }
  if (odd) words[depth / 2] = low_halves(cells[depth - 1], 0);
}

void PackedSlab::pack_panel_of_b(const Slab& slab, Index column) const {
  const Index depth = slab.ks.size();
  const Index count = std::min(panel_width_, m_.n - column);
  const auto cells = [&](Index k) {
    // Rows of B lie too far apart for the CPU to guess the next one.
    const Cell* corner = m_.b + slab.ks.begin * m_.n + column;
    const Cell* ahead = corner + std::min(k + prefetch_rows, depth - 1) * m_.n;
    for (Index cell = 0; cell < count; cell += words_per_cache_line)
      __builtin_prefetch(ahead + cell);
    return corner + std::min(k, depth - 1) * m_.n;
  };
  const auto words = [&](Index step) { return panel_of_b(slab, column) + step * panel_width_; };

  if (slab.form == Form::cells) {
    for (Index k = 0; k < depth; ++k) std::copy_n(cells(k), count, words(k));
    append_surplus(words(0), slab.pairs(), panel_width_);
    return;
  }
  for (Index k = 0; k < slab.high_steps(); ++k) {
    const Cell* row = cells(k);
    std::transform(row, row + count, words(k), swapped_halves);
  }
  for (Index pair = 0; pair < slab.pairs(); ++pair) {
    const Cell* row = cells(2 * pair);
    std::transform(row, row + count, cells(2 * pair + 1), words(slab.high_steps() + pair),
                   low_halves);
  }
}

}  // namespace speedlab::matrix_multiply
