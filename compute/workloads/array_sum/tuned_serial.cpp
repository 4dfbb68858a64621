// Whole vectors, which are asked for ahead of time.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/array_sum/vector_sum.hpp"

namespace speedlab::array_sum {

void tuned_serial(Summands& summands, Cpu& cpu) {
  const Pieces pieces = cpu.split(divide_up(summands.n, stretch_values), stretch_values);
  long long sum = 0;

  for (int index = 0; index < pieces.count(); ++index) {
    sum += sum_stretches(summands, pieces[index]);
  }
  summands.sum = sum;
}

}  // namespace speedlab::array_sum
