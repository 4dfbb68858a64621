// A mistake: the square is taken in 32 bits. From 46,341 on it no longer fits, wraps round, and can
// land on any target. A signed int would do the same in practice, but as undefined behaviour.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/square_search/square_search.hpp"

namespace speedlab::square_search {

void overflow_serial(Search& search, Cpu& cpu) {
  const Index n = search.n;
  const Index target = search.target;
  const Pieces pieces = cpu.split(2 * n);
  Count count = 0;
  for (int index = 0; index < pieces.count(); ++index) {
    const Piece piece = pieces[index];
    for (Index candidate = piece.begin - n; candidate < piece.end - n; ++candidate) {
      const auto i = static_cast<std::uint32_t>(candidate);
      if (static_cast<std::int32_t>(i * i) == target) ++count;
    }
  }
  search.count = count;
}

}  // namespace speedlab::square_search
