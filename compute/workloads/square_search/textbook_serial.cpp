// Square every candidate and compare. It takes 64 bits: in 32, squares wrap round and match targets
// that they do not equal. The loop touches no memory, so its speed is that of one core's
// arithmetic.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/square_search/square_search.hpp"

namespace speedlab::square_search {

void textbook_serial(Search& search, Cpu& cpu) {
  const Index n = search.n;
  const Index target = search.target;
  const Pieces pieces = cpu.split(2 * n);
  Count count = 0;

  for (int index = 0; index < pieces.count(); ++index) {
    const Piece piece = pieces[index];
    for (Index i = piece.begin - n; i < piece.end - n; ++i) {
      if (i * i == target) ++count;
    }
  }
  search.count = count;
}

}  // namespace speedlab::square_search
