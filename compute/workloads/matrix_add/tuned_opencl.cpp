// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/matrix_add/tuned.hpp"

namespace speedlab::matrix_add {

void tuned_opencl(StepWriter& writer) {
  const Index group = writer.group_up_to(1024);
  const Index items = round_up(divide_up(Matrices(writer.problem()).cells(), 4), group);
  const ClBuffer a = writer.allocate(16 * items);
  const ClBuffer b = writer.allocate(16 * items);
  const ClBuffer c = writer.allocate(16 * items);
  writer.pin();
  writer.copy_in(a, "a");
  writer.copy_in(b, "b");
  writer.launch("add_four_cells", {items, 1}, {group, 1}, a, b, c);
  writer.copy_out("c", c);
}

}  // namespace speedlab::matrix_add
