// Sizes the slabs, blocks and tasks from the caches, and visits the tiles in the order that keeps
// a block of B in the cache.
#include "compute/workloads/matrix_multiply/cpu/blocked_product.hpp"

#include <algorithm>
#include <array>

namespace speedlab::matrix_multiply {
namespace {

/// A task that starts on a block must first fetch it, which this many strips make up for.
constexpr Index strips_per_task = 32;

/// What is to stay in a cache gets half of it. The other half is for what streams past.
Index words_to_keep_in(Index cache_bytes) { return cache_bytes / 2 / Index{sizeof(Word)}; }

Index slab_depth(Index n, const Caches& caches, const Microkernel& kernel) {
  const Index deepest = std::max<Index>(2, words_to_keep_in(caches.level1) / kernel.rows);
  // Three passes pack 1.5 words for a cell; two slabs or more keep that under two matrices.
  return round_up(divide_up(n, std::max<Index>(2, divide_up(n, deepest))), 2);
}

void copy_cells(const Cell* from, Index from_stride, Cell* to, Index to_stride, Index rows,
                Index columns) {
  for (Index row = 0; row < rows; ++row) {
    std::copy_n(from + row * from_stride, columns, to + row * to_stride);
  }
}

}  // namespace

BlockedProduct::BlockedProduct(Matrices& m, const Cpu& cpu, const Microkernel& kernel)
    : m_(m),
      cpu_(cpu),
      kernel_(kernel),
      depth_(slab_depth(m.n, cpu.caches(), kernel)),
      strips_(divide_up(m.n, kernel.rows)),
      panels_(divide_up(m.n, kernel.columns)),
      tasks_(count_tasks()),
      packed_(m, kernel, slab(0).steps()) {}

Slab BlockedProduct::slab(Index index) const {
  return {{index * depth_, std::min((index + 1) * depth_, m_.n)},
          kernel_.multiply_cells == nullptr ? Form::all_halves : Form::cells};
}

Index BlockedProduct::panels_per_block(const Slab& slab) const {
  const Index panel_words = slab.steps() * kernel_.columns;
  const Index most = std::max<Index>(1, words_to_keep_in(cpu_.caches().level2) / panel_words);
  return divide_up(panels_, divide_up(panels_, most));
}

/// A multiple of the thread count, so that threads of equal speed end together.
Index BlockedProduct::count_tasks() const {
  const Index worthwhile = tiles() / (strips_per_task * panels_per_block(slab(0)));
  return std::min(tiles(), std::max<Index>(1, worthwhile / cpu_.threads()) * cpu_.threads());
}

bool BlockedProduct::can_use_low_halves(const Slab& slab, Index part) const {
  const Busy busy = cpu_.busy();
  return kernel_.multiply_halves != nullptr && !cpu_.stopped() && packed_.fits_16_bits(slab, part);
}

void BlockedProduct::pack_row_of_a(const Slab& slab, Index row) const {
  const Busy busy = cpu_.busy();
  if (!cpu_.stopped()) packed_.pack_row_of_a(slab, row);
}

void BlockedProduct::pack_panel_of_b(const Slab& slab, Index panel) const {
  const Busy busy = cpu_.busy();
  if (!cpu_.stopped()) packed_.pack_panel_of_b(slab, panel * kernel_.columns);
}

void BlockedProduct::multiply(const Slab& slab, Index task, const Pieces& pieces) const {
  const Index earlier = slab.ks.begin / depth_ * tiles();
  const Range share{tiles() * task / tasks_, tiles() * (task + 1) / tasks_};
  Piece piece = pieces.cut({earlier + share.begin, earlier + share.end});
  const Index block_panels = panels_per_block(slab);

  // Tiles are numbered block by block, and within a block strip by strip.
  for (Index tile = share.begin; tile < share.end && piece.go_on(); ++tile) {
    const Index first_panel = tile / (block_panels * strips_) * block_panels;
    const Index width = std::min(block_panels, panels_ - first_panel);
    const Index in_block = tile - first_panel * strips_;
    multiply_tile(slab, in_block / width * kernel_.rows,
                  (first_panel + in_block % width) * kernel_.columns);
  }
}

void BlockedProduct::multiply_tile(const Slab& slab, Index row, Index column) const {
  const auto run = slab.form == Form::cells ? kernel_.multiply_cells : kernel_.multiply_halves;
  Cell* const corner = m_.c + row * m_.n + column;
  TileWork work{.a = packed_.row_of_a(row),
                .a_stride = packed_.a_stride(),
                .b = packed_.panel_of_b(slab, column),
                .steps = slab.steps(),
                .high_steps = slab.high_steps(),
                .c = corner,
                .c_stride = m_.n,
                .overwrite = slab.ks.begin == 0};
  const Index rows = std::min(kernel_.rows, m_.n - row);
  const Index columns = std::min(kernel_.columns, m_.n - column);
  if (rows == kernel_.rows && columns == kernel_.columns) {
    run(work);
    return;
  }

  // A tile that hangs over the edge of C works on a copy, so the microkernel has no special cases.
  std::array<Cell, Microkernel::most_cells> copy{};
  work.c = copy.data();
  work.c_stride = kernel_.columns;
  copy_cells(corner, m_.n, work.c, work.c_stride, rows, columns);
  run(work);
  copy_cells(work.c, work.c_stride, corner, m_.n, rows, columns);
}

}  // namespace speedlab::matrix_multiply
