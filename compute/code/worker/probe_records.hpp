// What the two probes of "Why?" leave as their last words. After an ExitReport comes a ProbeHeader,
// and then its items.
#pragma once

#include <cstdint>

namespace speedlab::worker {

/// Zero where the machine has no such counter.
struct HardwareCounts {
  double cycles;
  double instructions;
  double branches;
  double missed_branches;
  double cache_misses;  ///< As a rule, of the last level.
};

struct ProbeHeader {
  std::uint32_t items;
  std::uint32_t whole_calls;  ///< Of `solve`. With none, the time ran out in the first.
  HardwareCounts hardware{};
};

/// Where one thread was when its timer went off. All threads' timers go off together.
struct Sample {
  static constexpr int most = 56'000;  ///< They fit a worker's last words.
  static constexpr int most_frames = 14;

  std::uint32_t tick;
  std::uint16_t thread;  ///< 0 is the one that calls `solve`.
  std::uint8_t missed;   ///< The ticks before this one at which it had no core.
  std::uint8_t is_in_library;
  /// The addresses in the program itself, the innermost first, and then zeros. Unless it is in a
  /// library, the first is the instruction that it was about to run. The rest follow their calls.
  std::uint32_t frames[most_frames];
};

/// What one thread did at one place in the code that reads or writes memory.
struct AccessSite {
  static constexpr int most = 8192;
  static constexpr int steps = 12;

  std::uint32_t address;   ///< In the code, after the call of the hook.
  std::int16_t parameter;  ///< Whose buffer it used last, or -1.
  std::int16_t thread;
  std::uint32_t width;
  std::uint32_t writes;
  std::uint64_t accesses;
  std::uint64_t simulated;  ///< Of those, in bursts. The counts below are of these.
  std::uint64_t l1_misses;
  std::uint64_t conflicts;  ///< Those of them that a cache without sets would not have.
  std::uint64_t l2_misses;
  std::uint64_t evicted;     ///< Lines that it fetched, and that have left the first level again.
  std::uint64_t used_bytes;  ///< Of those, by any access.
  std::uint64_t shared;      ///< Writes to a line whose other bytes another thread writes.
  std::uint64_t shared_address;
  std::uint64_t neighbour_address;
  std::int32_t neighbour;      ///< That other thread.
  std::uint32_t missed_steps;  ///< A bit for each of the next.
  std::uint64_t walk[steps];
};

}  // namespace speedlab::worker
