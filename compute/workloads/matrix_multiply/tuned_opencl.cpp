// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/matrix_multiply/tuned.hpp"

namespace speedlab::matrix_multiply {

void tuned_opencl(StepWriter& writer) {
  const Index n = writer.problem().input().size;
  const OpenClDevice& device = writer.device();
  Index side = 16;
  while (side * side > device.largest_group) side /= 2;
  // Small products take small tiles, so that every compute unit gets one.
  const Index large_tiles = divide_up(n, 8 * side);
  const Index parts = large_tiles * large_tiles >= device.compute_units ? 2 : 1;
  const Index tile = 4 * parts * side;
  const Index depth = std::max<Index>(side / parts, 4);  // One load of each tile for each item.
  writer.define("SIDE", side);
  writer.define("PARTS", parts);
  writer.define("DEPTH", depth);

  const Index pitch = round_up(n, tile);
  const ClBuffer a = writer.allocate(4 * pitch * pitch);
  const ClBuffer b = writer.allocate(4 * pitch * pitch);
  const ClBuffer c = writer.allocate(4 * pitch * pitch);
  const Index items = pitch / tile * side;
  writer.pin();
  writer.copy_in(a, "a", 4 * pitch);
  writer.copy_in(b, "b", 4 * pitch);
  writer.launch("multiply_tiles", {items, items}, {side, side}, a, b, c, static_cast<int>(n),
                pitch / 4);
  writer.copy_out("c", c, 4 * pitch);
}

}  // namespace speedlab::matrix_multiply
