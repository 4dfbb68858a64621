// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/workloads/blur/tuned.hpp"

namespace speedlab::blur {

void tuned_opencl(StepWriter& writer) {
  const Index n = writer.problem().input().size;
  // With the four rows that it shares, a strip is a whole number of turns.
  const Index rows_at_once = 4;
  const Index rows = 28;
  writer.define("ROWS_AT_ONCE", rows_at_once);
  writer.define("STRIP_ROWS", rows);

  const Index pitch = round_up(n, 128);  // Each row starts on a cache line.
  const ClBuffer in = writer.allocate(n * pitch);
  const ClBuffer out = writer.allocate(n * pitch);
  writer.pin();
  writer.copy_in(in, "in", pitch);
  writer.launch("blur_strips", {divide_up(n, 16), divide_up(n, rows)}, {writer.group_up_to(128), 1},
                in, out, static_cast<int>(n), pitch);
  writer.copy_out("out", out, pitch);
}

}  // namespace speedlab::blur
