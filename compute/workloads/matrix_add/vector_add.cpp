// Adding is limited by memory, so the gain lies in moving less. An ordinary store first reads the
// cache line that it is about to overwrite; a streaming store does not, which saves a quarter of
// the traffic. Matrices that fit in the cache are better left there, with ordinary stores.
// Highway compiles this file once for each instruction set, and picks one at run time.
#include "compute/workloads/matrix_add/vector_add.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/matrix_add/vector_add.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::matrix_add::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;

/// The three pointers must be aligned to a cache line.
void add_cells(const Cell* a, const Cell* b, Cell* c, Index count, bool past_cache) {
  const CappedTag<Cell, 16> lanes;
  const auto width = static_cast<Index>(Lanes(lanes));
  Index cell = 0;
  if (past_cache) {
    for (; cell + width <= count; cell += width) {
      Stream(Add(Load(lanes, a + cell), Load(lanes, b + cell)), lanes, c + cell);
    }
    hwy::FlushStream();  // Other threads see streaming stores only after a fence.
  }
  for (; cell + width <= count; cell += width) {
    Store(Add(Load(lanes, a + cell), Load(lanes, b + cell)), lanes, c + cell);
  }
  for (; cell < count; ++cell) c[cell] = a[cell] + b[cell];
}

}  // namespace speedlab::matrix_add::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::matrix_add {

HWY_EXPORT(add_cells);

void add_stretches(Matrices& m, Range stretches, const Caches& caches) {
  const Index first = stretches.begin * stretch_cells;
  const Index count = std::min(stretches.end * stretch_cells, m.cells()) - first;
  const bool past_cache = 3 * m.cells() * Index{sizeof(Cell)} > caches.last_level;
  HWY_DYNAMIC_DISPATCH(add_cells)(m.a + first, m.b + first, m.c + first, count, past_cache);
}

}  // namespace speedlab::matrix_add
#endif
