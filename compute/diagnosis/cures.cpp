#include "compute/diagnosis/cures.hpp"

#include <algorithm>

namespace speedlab {
namespace {

struct CureRow {
  BottleneckKind kind;
  std::string_view workload;
  const char* level;
  Backend backend;
  const char* lesson;
};

using Kind = BottleneckKind;

/// A kind's first row serves the workloads that have none.
constexpr auto cure_rows = std::to_array<CureRow>({
    {Kind::cache_misses, "matrix-multiply", "ikj", Backend::openmp, "loop-order"},
    {Kind::cache_misses, "transpose", "blocked", Backend::openmp, "loop-order"},
    {Kind::not_vectorised, "mandelbrot", "simd", Backend::openmp, "mandelbrot"},
    {Kind::not_vectorised, "matrix-multiply", "ikj", Backend::openmp, "loop-order"},
    {Kind::false_sharing, "array-sum", "textbook", Backend::openmp, "array-sum"},
    {Kind::false_sharing, "histogram", "textbook", Backend::openmp, "array-sum"},
    {Kind::lock_wait, "array-sum", "textbook", Backend::openmp, "array-sum"},
    {Kind::lock_wait, "histogram", "textbook", Backend::openmp, "histogram"},
    {Kind::imbalance, "mandelbrot", "dynamic", Backend::openmp, "schedules"},
    {Kind::serial_part, "", "", Backend::openmp, "amdahl"},
    {Kind::serial_part, "sort", "parallel-merge", Backend::openmp, "tasks"},
    {Kind::too_little_work, "heat", "one-region", Backend::openmp, "break-even"},
    {Kind::too_little_work, "sort", "textbook", Backend::openmp, "tasks"},
    {Kind::uncoalesced, "transpose", "tiled", Backend::cuda, "transpose"},
    {Kind::uncoalesced, "matrix-multiply", "tiled", Backend::cuda, "transpose"},
    {Kind::bank_conflict, "transpose", "padded", Backend::cuda, "transpose"},
    {Kind::divergence, "array-sum", "tree", Backend::cuda, "tree-sum"},
    {Kind::divergence, "mandelbrot", "textbook", Backend::cuda, "mandelbrot"},
    {Kind::atomic_contention, "histogram", "private", Backend::cuda, "histogram"},
    {Kind::atomic_contention, "array-sum", "tree", Backend::cuda, "tree-sum"},
    {Kind::few_threads, "matrix-add", "textbook", Backend::cuda, "one-thread-blocks"},
    {Kind::few_threads, "array-sum", "tree", Backend::cuda, "tree-sum"},
    {Kind::copies, "heat", "textbook", Backend::cuda, "copies"},
});

}  // namespace

Cure cure_for(BottleneckKind kind, const std::string& workload, Backend backend) {
  const auto* row = std::ranges::find_if(
      cure_rows, [&](const CureRow& one) { return one.kind == kind && one.workload == workload; });
  if (row == cure_rows.end()) row = std::ranges::find(cure_rows, kind, &CureRow::kind);
  if (row == cure_rows.end()) return {};
  // The levels that are about caches have serial files too.
  const bool stays_serial = is_serial(backend) && row->lesson == std::string_view("loop-order");
  return {std::string(row->workload), row->level, stays_serial ? backend : row->backend,
          row->lesson};
}

}  // namespace speedlab
