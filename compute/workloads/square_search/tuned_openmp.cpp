// Threads times vector lanes: each thread filters tiles of its own. The guided schedule lets fast
// cores take more of them than slow or busy ones.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/square_search/vector_filter.hpp"

namespace speedlab::square_search {

void tuned_openmp(Search& search, Cpu& cpu) {
  const Pieces pieces = cpu.split(count_tiles(search.n), tile_rows);
  Count count = 0;

#pragma omp parallel for num_threads(cpu.threads()) schedule(guided) reduction(+ : count)
  for (int index = 0; index < pieces.count(); ++index) {
    count += search_tiles(search, pieces[index]);
  }
  search.count = count;
}

}  // namespace speedlab::square_search
