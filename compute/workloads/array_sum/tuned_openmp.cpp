// The vector code on several threads. The guided schedule lets fast cores take more.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/array_sum/vector_sum.hpp"

namespace speedlab::array_sum {

void tuned_openmp(Summands& summands, Cpu& cpu) {
  const Pieces pieces = cpu.split(divide_up(summands.n, stretch_values), stretch_values);
  long long sum = 0;

#pragma omp parallel for num_threads(cpu.threads()) schedule(guided) reduction(+ : sum)
  for (int index = 0; index < pieces.count(); ++index) {
    sum += sum_stretches(summands, pieces[index]);
  }
  summands.sum = sum;
}

}  // namespace speedlab::array_sum
