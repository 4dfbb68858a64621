// Packing takes n² steps beside the product's n³, so plain loops are fast enough.
#include "compute/workloads/matrix_multiply/cpu/packed_slab.hpp"

#include <algorithm>
#include <bit>

namespace speedlab::matrix_multiply {
namespace {

constexpr Index words_per_cache_line = 64 / sizeof(Word);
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

Range PackedSlab::rows_of_a(const Slab& slab, Index part) const {
  return {m_.n * part / slab.pairs(), m_.n * (part + 1) / slab.pairs()};
}

bool PackedSlab::fits_16_bits(const Slab& slab, Index part) const {
  const Range rows = rows_of_a(slab, part);
  for (Index row = rows.begin; row < rows.end; ++row) {
    if (!all_fit_16_bits(m_.a + row * m_.n + slab.ks.begin, slab.ks.size())) return false;
  }
  for (Index k = slab.ks.begin + part; k < slab.ks.end; k += slab.pairs()) {
    if (!all_fit_16_bits(m_.b + k * m_.n, m_.n)) return false;
  }
  return true;
}

void PackedSlab::pack(const Slab& slab, Index part) const {
  const Range rows = rows_of_a(slab, part);
  for (Index row = rows.begin; row < rows.end; ++row) pack_row_of_a(slab, row);
  if (slab.form != Form::low_halves) {
    for (Index k = part; k < slab.ks.size(); k += slab.pairs()) pack_row_of_b(slab, k);
  }
  if (slab.form != Form::cells) pack_pair_of_b(slab, part);
}

void PackedSlab::pack_row_of_a(const Slab& slab, Index row) const {
  const Cell* cells = m_.a + row * m_.n + slab.ks.begin;
  const Index depth = slab.ks.size();
  if (slab.form == Form::cells) {
    std::copy_n(cells, depth, row_of_a(row));
    return;
  }
  Word* words = std::transform(cells, cells + slab.high_steps(), row_of_a(row), signed_halves);
  words = std::transform(cells, cells + depth / 2, cells + slab.pairs(), words, low_halves);
  if (depth % 2 != 0) *words = low_halves(cells[depth / 2], 0);
}

void PackedSlab::pack_row_of_b(const Slab& slab, Index k) const {
  for (Index column = 0; column < m_.n; column += panel_width_) {
    const Cell* cells = m_.b + (slab.ks.begin + k) * m_.n + column;
    const Index count = std::min(panel_width_, m_.n - column);
    Word* words = panel_of_b(slab, column) + k * panel_width_;
    if (slab.form == Form::cells) {
      std::copy_n(cells, count, words);
    } else {
      std::transform(cells, cells + count, words, swapped_halves);
    }
  }
}

void PackedSlab::pack_pair_of_b(const Slab& slab, Index pair) const {
  const Index k = slab.ks.begin + pair;
  const Cell* first = m_.b + k * m_.n;
  // A row without a partner meets a zero in A, so any row will do.
  const Cell* second = m_.b + std::min(k + slab.pairs(), slab.ks.end - 1) * m_.n;
  for (Index column = 0; column < m_.n; column += panel_width_) {
    const Index end = std::min(column + panel_width_, m_.n);
    Word* words = panel_of_b(slab, column) + (slab.high_steps() + pair) * panel_width_;
    std::transform(first + column, first + end, second + column, words, low_halves);
  }
}

}  // namespace speedlab::matrix_multiply
