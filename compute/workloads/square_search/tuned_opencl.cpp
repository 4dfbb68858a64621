// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/square_search/sheet.hpp"
#include "compute/workloads/square_search/tuned.hpp"

namespace speedlab::square_search {

void tuned_opencl(StepWriter& writer) {
  const Search search(writer.problem());
  const int rows_per_round = 96;
  const Index rounds = std::min<Index>(5, divide_up(rows_of_sheet(search.n), rows_per_round));
  writer.define("ROW_LENGTH", row_length);
  writer.define("ROWS_PER_ROUND", rows_per_round);
  writer.define("ROUNDS", rounds);

  const ClBuffer count = writer.allocate_for("count");
  const Index items = divide_up(rows_of_sheet(search.n), rounds * rows_per_round) *
                      std::min(row_length, 2 * search.n);
  writer.copy_in(count, "count");
  writer.launch("search_columns", {items, 1}, {writer.group_up_to(256), 1}, search.n, search.target,
                count);
  writer.copy_out("count", count);
}

}  // namespace speedlab::square_search
