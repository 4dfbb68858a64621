#include "compute/workloads/common/count.hpp"

#include "compute/backends/problem.hpp"

namespace speedlab {

Count& count_in(const Problem& problem) {
  return *reinterpret_cast<Count*>(problem.out<long long>("count"));
}

}  // namespace speedlab
