// From a probe's samples to what each thread was doing, and at which line.
#pragma once

#include <map>
#include <span>

#include "compute/code/program_image.hpp"
#include "compute/code/worker/probe_records.hpp"
#include "compute/diagnosis/machine_code.hpp"

namespace speedlab {

enum class Doing {
  work,
  atomic_update,
  lock,      ///< Taking one, or letting it go.
  overhead,  ///< Starting threads or tasks, or handing out a loop's turns.
  waiting    ///< At a barrier, for a thread to end, or for work.
};

struct ThreadMoment {
  int thread = 0;
  Doing doing = Doing::waiting;
  SourceLine place{};
  SourceLine outer_place{};   ///< In an OpenMP construct, the line of its body that led to `place`.
  int instruction = -1;       ///< Of the user's code, if the thread is in any.
  bool is_in_region = false;  ///< In the body of an OpenMP construct.
  std::string_view library{};  ///< The function of a library that it works in.
};

/// All threads at one moment.
using Snapshot = std::vector<ThreadMoment>;

struct TimeProfile {
  /// Those at which every thread had a core, unless they outnumber the cores.
  std::vector<Snapshot> snapshots;
  int threads = 1;      ///< That could work at once.
  int whole_calls = 0;  ///< With none, the snapshots are of the start of one.
  worker::HardwareCounts hardware{};
  double disturbed = 0;  ///< The share of the moments at which a thread had no core.
  double dropped = 0;    ///< The share that is left out for that.
  /// Of all the threads' time. What they spend idle outside the user's code is in neither.
  std::map<SourceLine, LineProfile> lines;
  std::map<int, double> instructions;  ///< Only work and atomic updates.

  /// Whether other programs took so much that the threads' waiting says nothing of the code.
  [[nodiscard]] bool is_crowded() const { return disturbed > 0.4; }

  /// What one thread at one moment counts for.
  [[nodiscard]] double unit() const {
    return 1.0 / static_cast<double>(std::ssize(snapshots) * threads);
  }
};

/// It gives the functions that have samples their lines and their loops. With
/// `has_idle_first_thread`, the one that calls `solve` may be one more than `threads`.
TimeProfile profile_of(std::span<const worker::Sample> samples, const ProgramImage& image,
                       MachineCode& code, int threads, int cores, bool has_idle_first_thread);

}  // namespace speedlab
