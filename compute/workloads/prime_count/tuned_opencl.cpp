// The host's part of tuned_opencl.cl.

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/base/errors.hpp"
#include "compute/workloads/prime_count/sieving_primes.hpp"
#include "compute/workloads/prime_count/tuned.hpp"

namespace speedlab::prime_count {

void tuned_opencl(StepWriter& writer) {
  constexpr Index wheel_size = Index{2} * 3 * 5 * 7 * 11;
  constexpr Index banks = 32;
  constexpr Index row_bits = 32 * banks;
  const Index n = writer.problem().input().size;
  const Index group = writer.group_up_to(512);
  if (group < banks)
    throw Unavailable("The sieve needs work-groups of 32, and this device has none.");

  const Index largest_team_prime = 4096;
  const Index most_team_primes =
      largest_team_prime / 6;  // From 1,200 on, primes are rarer than that.
  // A CPU's local memory is its main memory, so a segment there is what fits its first cache.
  const Index room = std::min<Index>(writer.device().local_memory, 48 << 10) - 256;
  const Index most_rows = (room - 2 * most_team_primes) * 8 / row_bits;
  writer.define("WHEEL", wheel_size);
  writer.define("GROUP", group);
  writer.define("LARGEST_TEAM_PRIME", largest_team_prime);
  writer.define("MOST_TEAM_PRIMES", most_team_primes);
  writer.define("MOST_ROWS", most_rows);

  // The small primes reach a little past the root of n, and the segments go on from there.
  const Index start_k = integer_root(n) / wheel_size + 1;
  const Index odds = (std::min(n, start_k * wheel_size) + 1) / 2;
  const Index ks = std::max<Index>(1, n / wheel_size + 1 - start_k);
  const Index segments = divide_up(ks, most_rows * row_bits);
  const auto bits = static_cast<unsigned>(round_up(divide_up(ks, segments), row_bits));

  const ClBuffer is_prime = writer.allocate(round_up(odds, group));
  const ClBuffer found_by_group = writer.allocate(4 * divide_up(odds, group));
  const ClBuffer primes = writer.allocate(8 * odds);
  const ClBuffer ends = writer.allocate(8);
  const ClBuffer count = writer.allocate_for("count");
  writer.copy_in(count, "count");
  writer.launch("test_small", {odds, 1}, {group, 1}, static_cast<unsigned>(odds), is_prime,
                found_by_group);
  writer.launch("list_small", {odds, 1}, {group, 1}, n, static_cast<unsigned>(odds), is_prime,
                found_by_group, primes, ends, count);
  writer.launch("sieve_segment", {wheel_size / 2 * group, segments}, {group, 1}, n, start_k, bits,
                primes, ends, count);
  writer.copy_out("count", count);
}

}  // namespace speedlab::prime_count
