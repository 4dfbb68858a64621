// The host's part of the plain OpenCL kernels.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/heat/tuned.hpp"

namespace speedlab::heat {

static void launch_step(StepWriter& writer, ClBuffer old, ClBuffer next) {
  const Index n = writer.problem().input().size;
  writer.launch("spread", {n, n}, writer.chosen_group(), old, next, static_cast<int>(n));
}

void launch_steps(StepWriter& writer) {
  const Index steps = Plate(writer.problem()).steps;
  const ClBuffer plate = writer.allocate_for("plate");
  const ClBuffer spare = writer.allocate_for("spare");
  writer.copy_in(plate, "plate");
  writer.copy_in(spare, "spare");
  writer.repeat(steps / 2, [&] {
    launch_step(writer, plate, spare);
    launch_step(writer, spare, plate);
  });
  if (steps % 2 == 1) launch_step(writer, plate, spare);
  writer.copy_out("plate", steps % 2 == 1 ? spare : plate);
}

void launch_steps_with_copies(StepWriter& writer) {
  const ClBuffer plate = writer.allocate_for("plate");
  const ClBuffer spare = writer.allocate_for("spare");
  writer.copy_in(spare, "spare");
  writer.repeat(Plate(writer.problem()).steps, [&] {
    writer.copy_in(plate, "plate");
    launch_step(writer, plate, spare);
    writer.copy_out("plate", spare);
  });
}

}  // namespace speedlab::heat
