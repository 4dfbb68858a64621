// oneTBB's reduction and scan, with its default partitioner.
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>
#include <tbb/parallel_scan.h>
#include <tbb/parallel_sort.h>
#include <tbb/task_arena.h>

#include <memory>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/array_sum/tuned.hpp"
#include "compute/workloads/prefix_sum/tuned.hpp"
#include "compute/workloads/sort/tuned.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {
namespace {

using Stretch = tbb::blocked_range<Index>;

void reduce_with_tbb(array_sum::Summands& summands) {
  const auto add = [values = summands.values](const Stretch& stretch, long long sum) {
    for (Index i = stretch.begin(); i < stretch.end(); ++i) sum += values[i];
    return sum;
  };
  summands.sum = tbb::parallel_reduce(Stretch(0, summands.n), 0LL, add, std::plus());
}

void scan_with_tbb(prefix_sum::Series& series) {
  const auto scan = [values = series.values, sums = series.sums](const Stretch& stretch,
                                                                 unsigned sum, bool is_final) {
    const Index end = stretch.end();
    for (Index i = stretch.begin(); is_final && i < end; ++i) sums[i] = sum += values[i];
    for (Index i = stretch.begin(); !is_final && i < end; ++i) sum += values[i];
    return sum;
  };
  tbb::parallel_scan(Stretch(0, series.n), 0U, scan, std::plus());
}

void sort_with_tbb(sort::Keys& keys) { tbb::parallel_sort(keys.keys, keys.keys + keys.n); }

template <class View, void (*Work)(View&)>
Execution in_arena(View& view, Cpu& cpu) {
  return [&view, arena = std::make_shared<tbb::task_arena>(cpu.threads())] {
    arena->execute([&] { Work(view); });
  };
}

}  // namespace

void add_tbb(std::vector<Contest>& contests) {
  const auto sum = in_arena<array_sum::Summands, reduce_with_tbb>;
  const auto scan = in_arena<prefix_sum::Series, scan_with_tbb>;
  add_cpu_contests(contests, "array-sum", long_line, "oneTBB", sum, sum);
  add_cpu_contests(contests, "prefix-sum", long_line, "oneTBB", scan, scan);
  contests.push_back({"sort",
                      many_keys,
                      {{"oneTBB", Backend::openmp}, tuned(in_arena<sort::Keys, sort_with_tbb>)}});
}

}  // namespace speedlab::peers
