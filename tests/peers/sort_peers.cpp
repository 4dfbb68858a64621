#include <hwy/contrib/sort/vqsort.h>

#include <parallel/algorithm>

#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/sort/tuned.hpp"
#include "tests/peers/contest.hpp"

namespace speedlab::peers {
namespace {

Execution sort_with_highway(sort::Keys& keys, Cpu& /*cpu*/) {
  return [&keys, sorter = std::make_shared<hwy::Sorter>()] {
    (*sorter)(keys.keys, static_cast<std::size_t>(keys.n), hwy::SortAscending());
  };
}

void sort_with_gnu(sort::Keys& keys, Cpu& cpu) {
  const auto threads = static_cast<__gnu_parallel::_ThreadIndex>(cpu.threads());
  __gnu_parallel::sort(keys.keys, keys.keys + keys.n,
                       __gnu_parallel::default_parallel_tag(threads));
}

}  // namespace

void add_sorts(std::vector<Contest>& contests) {
  contests.push_back({"sort", many_keys, {{"vqsort", Backend::serial}, tuned(sort_with_highway)}});
  contests.push_back(
      {"sort", many_keys, {{"GNU parallel", Backend::openmp}, tuned(sort_with_gnu)}});
}

}  // namespace speedlab::peers
