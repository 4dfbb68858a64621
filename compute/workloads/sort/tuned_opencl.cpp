// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/base/errors.hpp"
#include "compute/workloads/sort/tuned.hpp"

namespace speedlab::sort {

void tuned_opencl(StepWriter& writer) {
  constexpr int digit_bits = 4;
  constexpr Index digits = 1 << digit_bits;
  constexpr Index keys_per_item = 16;
  constexpr Index local_bytes_per_item = 112;
  const Index n = writer.problem().input().size;
  const OpenClDevice& device = writer.device();
  const Index group = writer.group_up_to(
      static_cast<int>(std::min<Index>(256, device.local_memory / local_bytes_per_item)));
  if (group < digits) throw Unavailable("This device's work-groups are too small for the sort.");
  writer.define("GROUP", group);
  writer.define("KEYS", keys_per_item);

  // Every group reads all groups' counts, so they are few, unless one would take long.
  const Index share =
      round_up(std::min(divide_up(n, Index{14} * device.compute_units), Index{1} << 18),
               keys_per_item * group);
  const Index groups = divide_up(n, share);
  ClBuffer from = writer.allocate_for("keys");
  ClBuffer to = writer.allocate_for("spare");
  const ClBuffer counts = writer.allocate(4 * digits * groups);
  writer.pin();
  writer.copy_in(from, "keys");
  for (int shift = 0; shift < 32; shift += digit_bits, std::swap(from, to)) {
    const auto keys = static_cast<unsigned>(n);
    const auto each = static_cast<unsigned>(share);
    writer.launch("count_digits", {groups * group, 1}, {group, 1}, from, keys, each, shift, counts);
    writer.launch("move_keys", {groups * group, 1}, {group, 1}, from, keys, each, shift, counts,
                  to);
  }
  writer.copy_out("keys", from);
}

}  // namespace speedlab::sort
