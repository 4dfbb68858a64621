// What the CUDA emulator counts for an explanation. docs/why-slow-cuda.md says what each is for.
// They are fractions, since a sample of blocks stands for all.
#pragma once

#include <cstdint>

namespace speedlab::worker {

constexpr int sector_bytes = 32;

/// Of one place in a kernel: a stretch of arithmetic, or one access.
struct SiteCounts {
  double runs = 0;    ///< How often a warp came there.
  double lanes = 0;   ///< That took part in those runs.
  double packed = 0;  ///< The runs, if each block's active lanes had filled whole warps.
  double operations = 0;

  /// Sectors, or passes through the banks. For an atomic, the turns that its lanes take.
  double cost = 0;
  double least = 0;   ///< That the same bytes need. For an atomic, if no lanes shared an address.
  double bytes = 0;   ///< That the lanes of each run asked for, each counted once.
  double lines = 0;   ///< Of 128 bytes, which the first-level cache looks up one at a time.
  double fresh = 0;   ///< Sectors that are new to their block. For an atomic, addresses.
  double misses = 0;  ///< Runs that read a fresh sector.

  double increments = 0;  ///< Lanes whose atomic added exactly 1.
  double uniform = 0;     ///< Runs of an atomic in which all lanes had one address.
  double hottest = 0;     ///< Turns at the 512 bytes where most of a launch's atomics met.

  void add(const SiteCounts& other, double times) {
    using Self = SiteCounts;
    constexpr double Self::* fields[]{
        &Self::runs,       &Self::lanes,   &Self::packed, &Self::operations, &Self::cost,
        &Self::least,      &Self::bytes,   &Self::lines,  &Self::fresh,      &Self::misses,
        &Self::increments, &Self::uniform, &Self::hottest};
    for (const auto field : fields) this->*field += other.*field * times;
  }
};

/// Of all the launches of one kernel from one line, with grids of a like size.
struct LaunchCounts {
  double launches = 0;
  double blocks = 0;
  double watched_blocks = 0;
  double busy_blocks = 0;  ///< As many equal blocks would spread the work as widely.
  double barriers = 0;     ///< That a whole block passed.
  std::int32_t block_threads = 0;
  std::int32_t dynamic_shared = 0;  ///< Bytes.
  std::int32_t is_cut_short = 0;    ///< A block was too long to be counted to its end.
  std::int32_t follows_gap = 0;     ///< An earlier launch ran only its sample of blocks.
};

/// The way that a copy inside `solve` takes.
enum class Route : std::int32_t { pageable, pinned, on_device, managed };

}  // namespace speedlab::worker
