// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/prefix_sum/tuned.hpp"

namespace speedlab::prefix_sum {

/// Gives the buffer with the sums of the `n` values.
static ClBuffer scan_in_tiles(StepWriter& writer, ClBuffer values, Index n, Index group,
                              Index tile) {
  const Index tiles = divide_up(n, tile);
  ClBuffer scanned_totals = values;  // A lone tile reads none.
  if (tiles > 1) {
    const ClBuffer totals = writer.allocate(4 * round_up(tiles, tile));
    writer.launch("add_tiles", {tiles * group, 1}, {group, 1}, values, tiles, totals);
    scanned_totals = scan_in_tiles(writer, totals, tiles, group, tile);
  }
  const ClBuffer sums = writer.allocate(4 * tiles * tile);
  writer.launch("scan_tiles", {tiles * group, 1}, {group, 1}, values, scanned_totals, sums);
  return sums;
}

void tuned_opencl(StepWriter& writer) {
  const Index n = writer.problem().input().size;
  const Index group = writer.group_up_to(512);
  const Index fours = 4;
  writer.define("GROUP", group);
  writer.define("FOURS", fours);

  const Index tile = 4 * fours * group;
  const ClBuffer values = writer.allocate(4 * round_up(n, tile));
  writer.pin();
  writer.copy_in(values, "values");
  writer.copy_out("sums", scan_in_tiles(writer, values, n, group, tile));
}

}  // namespace speedlab::prefix_sum
