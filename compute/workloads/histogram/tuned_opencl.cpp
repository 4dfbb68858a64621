// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/histogram/tuned.hpp"

namespace speedlab::histogram {

void tuned_opencl(StepWriter& writer) {
  const Index n = writer.problem().input().size;
  const OpenClDevice& device = writer.device();
  const Index group = writer.group_up_to(1024);
  const Index loads = 2;
  Index columns = 32;  // As many as there are banks, if they leave the driver some local memory.
  while (columns > 1 && 4 * columns * Tally::values >= device.local_memory) columns /= 2;
  writer.define("GROUP", group);
  writer.define("LOADS", loads);
  writer.define("COLUMNS", columns);

  // Many turns repay the clearing and adding of the columns, and few make the groups end together.
  const Index all_turns = divide_up(n, 16 * loads * group);
  const Index turns = std::min<Index>(divide_up(all_turns, Index{2} * device.compute_units), 64);
  const ClBuffer bytes = writer.allocate_for("bytes");
  const ClBuffer bins = writer.allocate_for("bins");
  writer.pin();
  writer.copy_in(bins, "bins");
  writer.copy_in(bytes, "bytes");
  writer.launch("count_bytes", {divide_up(all_turns, turns) * group, 1}, {group, 1}, bytes, n,
                static_cast<int>(turns), bins);
  writer.copy_out("bins", bins);
}

}  // namespace speedlab::histogram
