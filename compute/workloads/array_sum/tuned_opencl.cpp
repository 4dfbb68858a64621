// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/array_sum/tuned.hpp"

namespace speedlab::array_sum {

void tuned_opencl(StepWriter& writer) {
  const Index n = writer.problem().input().size;
  const Index group = writer.group_up_to(512);
  const Index loads = 8;
  writer.define("GROUP", group);
  writer.define("LOADS", loads);

  const ClBuffer values = writer.allocate(16 * divide_up(n, 4));
  const ClBuffer sum = writer.allocate_for("sum");
  writer.pin();
  writer.copy_in(sum, "sum");
  writer.copy_in(values, "values");
  writer.launch("add_values", {divide_up(n, 4 * loads), 1}, {group, 1}, values, n, sum);
  writer.copy_out("sum", sum);
}

}  // namespace speedlab::array_sum
