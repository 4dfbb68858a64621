// The serial loop with one pragma. The reduction gives each thread a counter of its own and adds
// them at the end; one shared counter would be a race. All candidates cost the same and none needs
// memory, so this scales about as well as anything can.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/square_search/square_search.hpp"

namespace speedlab::square_search {

void textbook_openmp(Search& search, Cpu& cpu) {
  const Index n = search.n;
  const Index target = search.target;
  const Pieces pieces = cpu.split(2 * n);
  Count count = 0;

#pragma omp parallel for num_threads(cpu.threads()) schedule(static) reduction(+ : count)
  for (int index = 0; index < pieces.count(); ++index) {
    const Piece piece = pieces[index];
    for (Index i = piece.begin - n; i < piece.end - n; ++i) {
      if (i * i == target) ++count;
    }
  }
  search.count = count;
}

}  // namespace speedlab::square_search
