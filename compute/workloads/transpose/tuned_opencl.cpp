// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/transpose/tuned.hpp"

namespace speedlab::transpose {

void tuned_opencl(StepWriter& writer) {
  Index group = writer.group_up_to(256);
  Index side = 64;
  while (side > 4 * group || 4 * side * (side + 1) > writer.device().local_memory) side /= 2;
  group = std::min(group, side * side / 4);
  writer.define("GROUP", group);
  writer.define("SIDE", side);

  const Index pitch = round_up(writer.problem().input().size, side);
  const ClBuffer in = writer.allocate(4 * pitch * pitch);
  const ClBuffer out = writer.allocate(4 * pitch * pitch);
  writer.pin();
  writer.copy_in(in, "in", 4 * pitch);
  writer.launch("flip_tiles", {pitch / side * group, pitch / side}, {group, 1}, in, out, pitch / 4);
  writer.copy_out("out", out, 4 * pitch);
}

}  // namespace speedlab::transpose
