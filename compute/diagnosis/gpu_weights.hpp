// Weighs counts of different kinds against each other. A weight only orders causes and lines, and
// is never given as a time.
#pragma once

#include <map>

#include "compute/diagnosis/gpu_work.hpp"

namespace speedlab {

/// The GPU that the counts are judged against.
struct GpuCard {
  std::string title;  ///< As the subject of a sentence.
  int multiprocessors = 0;
  int threads_each = 0;

  [[nodiscard]] double threads() const { return 1.0 * multiprocessors * threads_each; }
};

/// The work as it would be without one cause: everywhere, or only where `place` is to blame.
struct GpuRemedy {
  BottleneckKind kind;
  std::optional<SourceLine> place{};
};

// What each cause is, for both its weight and its words.

/// The line that is to blame, if the site shows this cause.
std::optional<SourceLine> blame_for(BottleneckKind kind, const GpuSite& site,
                                    const GpuLaunches& launches);

/// The blocks of one launch. Where nearly all of them end at once, only the others.
double working_blocks(const GpuLaunches& launches);
bool leaves_gpu_idle(const GpuLaunches& launches, const GpuCard& card);
bool has_small_blocks(const GpuLaunches& launches);
/// Whether starting them takes its toll.
bool are_many(const GpuLaunches& launches);
/// Fetching a total or two is no cause, and nor is a single copy within the GPU.
bool has_needless_copies(const GpuWork& work);

/// Each line's part of the weight. Starting blocks and launches goes to the line that launches.
std::map<SourceLine, double> weights_by_line(const GpuWork& work, const GpuCard& card);

double weight_of(const GpuWork& work, const GpuCard& card,
                 const std::optional<GpuRemedy>& remedy = std::nullopt);

}  // namespace speedlab
