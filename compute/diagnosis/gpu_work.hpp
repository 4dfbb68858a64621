// What one call of a CUDA `solve` did, as the emulator counted it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/code/worker/observations.hpp"
#include "compute/diagnosis/subject.hpp"

namespace speedlab {

/// A stretch of arithmetic, or one access.
struct GpuSite {
  SourceLine place;
  SourceLine parting;                         ///< The branch that left its idle lanes behind.
  worker::Space space = worker::Space::none;  ///< None for arithmetic.
  worker::Act act = worker::Act::read;
  worker::SiteCounts counts{};
  /// Its part of the sectors that come from main memory, or go there, if a cache holds the rest.
  double distant_sectors = 0;
  LineCost cost{};  ///< Of an access, as Check gives it.

  [[nodiscard]] bool is_access() const { return space != worker::Space::none; }
  [[nodiscard]] bool is_shared() const { return space == worker::Space::shared; }
  [[nodiscard]] bool is_atomic() const { return is_access() && act == worker::Act::atomic; }
};

/// The launches of one kernel from one line, with grids of a like size.
struct GpuLaunches {
  std::string kernel;
  SourceLine place;
  worker::LaunchCounts counts;
  std::vector<GpuSite> sites{};
  double growth = 1;  ///< The items at the size that was asked for, over those that were counted.

  [[nodiscard]] double threads() const { return counts.blocks * counts.block_threads; }
};

struct GpuCopies {
  SourceLine place;
  worker::Route route;
  double calls = 0;
  double bytes = 0;
};

struct GpuWork {
  Index size = 0;  ///< At which it was counted.
  std::vector<GpuLaunches> launches{};
  std::vector<GpuCopies> copies{};
};

/// "flip<32>", for a symbol as the linker knows it.
std::string kernel_name(const std::string& symbol);

/// Runs the file once more on the CPU, at its size or else at a smaller one. Throws Unavailable,
/// with the reason, if it cannot, and Interrupted.
GpuWork count_gpu_work(const Subject& subject);

}  // namespace speedlab
