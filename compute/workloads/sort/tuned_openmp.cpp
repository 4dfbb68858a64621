// The radix sort of radix_sorter.hpp. All threads deal the keys out, and then each takes buckets.

#include "compute/workloads/sort/radix_sorter.hpp"

namespace speedlab::sort {

Execution tuned_openmp(Keys& keys, Cpu& cpu) {
  return [sorter = std::make_shared<RadixSorter>(keys, cpu, cpu.threads())] { sorter->sort(); };
}

}  // namespace speedlab::sort
