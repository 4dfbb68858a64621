// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/base/errors.hpp"
#include "compute/workloads/heat/tuned.hpp"

namespace speedlab::heat {

void tuned_opencl(StepWriter& writer) {
  const Plate plate(writer.problem());
  const OpenClDevice& device = writer.device();
  const Index group = writer.group_up_to(128);
  // A step takes 8 registers of each item, and 16 bytes of local memory. On an H100, 12 were
  // slower.
  const Index per_pass =
      std::clamp<Index>(std::min(group, device.local_memory / (16 * group) - 1), 1, 8);
  const Index rim = round_up(per_pass, 4);
  if (2 * rim >= 4 * group)
    throw Unavailable("This device's work-groups are too small for strips.");
  writer.define("GROUP", group);
  writer.define("STEPS", per_pass);
  writer.define("RIM", rim);

  // Enough strips for every compute unit to have several, unless they would then be mostly rim.
  const Index across = divide_up(plate.n, 4 * group - 2 * rim);
  const Index down = std::max<Index>(Index{9} * device.compute_units / across, 1);
  const Index rows = std::clamp<Index>(divide_up(plate.n, down), 16, 256);
  const Index pitch = round_up(plate.n, 32);
  ClBuffer from = writer.allocate(4 * plate.n * pitch);
  ClBuffer to = writer.allocate(4 * plate.n * pitch);
  const auto pass = [&](Index steps) {
    writer.launch("sweep_strips", {across * group, divide_up(plate.n, rows)}, {group, 1}, from, to,
                  static_cast<int>(plate.n), pitch / 4, static_cast<int>(rows),
                  static_cast<int>(steps));
    std::swap(from, to);
  };

  writer.pin();
  writer.copy_in(from, "plate", 4 * pitch);
  writer.repeat(plate.steps / (2 * per_pass), [&] {
    pass(per_pass);
    pass(per_pass);
  });
  for (Index left = plate.steps % (2 * per_pass); left > 0; left -= per_pass)
    pass(std::min(left, per_pass));
  writer.copy_out("plate", from, 4 * pitch);
}

}  // namespace speedlab::heat
