// A radix sort, which compares no keys. radix_sorter.hpp has the idea.

#include "compute/workloads/sort/radix_sorter.hpp"

namespace speedlab::sort {

Execution tuned_serial(Keys& keys, Cpu& cpu) {
  return [sorter = std::make_shared<RadixSorter>(keys, cpu, 1)] { sorter->sort(); };
}

}  // namespace speedlab::sort
