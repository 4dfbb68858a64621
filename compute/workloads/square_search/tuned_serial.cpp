// Every candidate passes a 32-bit filter on the vector units, a tile at a time.
#include "compute/backends/cpu/cpu.hpp"
#include "compute/workloads/square_search/vector_filter.hpp"

namespace speedlab::square_search {

void tuned_serial(Search& search, Cpu& cpu) {
  const Pieces pieces = cpu.split(count_tiles(search.n), tile_rows);
  Count count = 0;

  for (int index = 0; index < pieces.count(); ++index) {
    count += search_tiles(search, pieces[index]);
  }
  search.count = count;
}

}  // namespace speedlab::square_search
