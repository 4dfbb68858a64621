// The host's part of the plain OpenCL kernels.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/prefix_sum/tuned.hpp"

namespace speedlab::prefix_sum {

static void scan_spaced(StepWriter& writer, ClBuffer in, ClBuffer out, Index n, Index start,
                        Index gap) {
  constexpr Index items = 256;
  writer.launch("scan_groups", {n, 1}, {items, 1}, in, out, n, start, gap);
  if (n <= items) return;
  // The last sum of each work-group is its total. Scan those.
  scan_spaced(writer, out, out, n / items, start + (items - 1) * gap, gap * items);
  writer.launch("add_earlier", {n - items, 1}, {items, 1}, out, n, start, gap);
}

void launch_scans(StepWriter& writer) {
  const ClBuffer values = writer.allocate_for("values");
  const ClBuffer sums = writer.allocate_for("sums");
  writer.copy_in(values, "values");
  scan_spaced(writer, values, sums, writer.problem().input().size, 0, 1);
  writer.copy_out("sums", sums);
}

}  // namespace speedlab::prefix_sum
