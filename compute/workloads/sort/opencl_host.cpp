// The host's part of the plain OpenCL kernel.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/sort/tuned.hpp"

namespace speedlab::sort {

void launch_bitonic(StepWriter& writer) {
  const Index n = writer.problem().input().size;
  const ClBuffer keys = writer.allocate_for("keys");
  const auto order = [&](Index flip) {
    writer.launch("order", {n, 1}, writer.chosen_group(), keys, n, flip);
  };
  writer.copy_in(keys, "keys");
  for (Index run = 1; run < std::max<Index>(n, 2); run *= 2) {
    order(2 * run - 1);
    for (Index gap = run / 2; gap > 0; gap /= 2) order(gap);
  }
  writer.copy_out("keys", keys);
}

}  // namespace speedlab::sort
