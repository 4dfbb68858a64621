// From the access probe's counts to misses by line, and the lines that threads share falsely.
#pragma once

#include <span>

#include "compute/diagnosis/hot_loops.hpp"

namespace speedlab {

/// The reads, or the writes, of one line to one array, by all threads.
struct AccessStream {
  SourceLine place;
  worker::AccessSite example;  ///< The place in the code, and the thread, with the most misses.
  worker::AccessSite sharing;  ///< The one with the most shared writes.
  // For all accesses, scaled up from the simulated ones.
  double accesses = 0;
  double l1_misses = 0;
  double conflicts = 0;
  double l2_misses = 0;
  double evicted = 0;
  double used_bytes = 0;
  double shared = 0;

  /// Of each cache line that it fetches, before that is evicted.
  [[nodiscard]] double bytes_used_per_line() const {
    return evicted >= 100 ? used_bytes / evicted : MemoryWalk::cache_line;
  }
};

std::vector<AccessStream> streams_of(std::span<const worker::AccessSite> sites,
                                     const ProgramImage& image);

/// Sets the miss rate of each line that has accesses.
void add_miss_rates(const std::vector<AccessStream>& streams, std::vector<LineProfile>& lines);

/// Whatever the compiler says, vectors cannot help a scalar loop whose cells lie far apart.
void mark_striding_loops(const std::vector<AccessStream>& streams, std::vector<LoopStudy>& loops);

/// Lines that fetch cache lines and use little of them, each weighted by its loop's time.
std::vector<Bottleneck> cache_causes(const std::vector<AccessStream>& streams,
                                     const TimeProfile& profile,
                                     const std::vector<LoopStudy>& loops, const Workload& workload);

/// A remark on a hot line whose data would fit the cache, as a tile's does, but fall into few of
/// its sets. Empty if there is none.
std::string on_conflict_misses(const std::vector<AccessStream>& streams, const TimeProfile& profile,
                               const std::vector<LoopStudy>& loops);

/// The hottest line that writes beside another thread. Its weight is all of its loop's time, and
/// its evidence is still to be completed by a measurement.
std::optional<Bottleneck> suspected_false_sharing(const std::vector<AccessStream>& streams,
                                                  const TimeProfile& profile,
                                                  const std::vector<LoopStudy>& loops,
                                                  const Workload& workload);

/// The lines of the hot loop that holds this one, or else the line alone.
std::set<SourceLine> lines_around(const SourceLine& place, const std::vector<LoopStudy>& loops);

/// The share of the threads' time in which they work at these lines.
double work_at(const std::set<SourceLine>& lines, const TimeProfile& profile);

}  // namespace speedlab
