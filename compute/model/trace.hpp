#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "compute/base/time.hpp"

namespace speedlab {

/// The last two are waits. `barrier` stands for any wait for other threads, such as a join.
enum class Work { busy, copy_in, kernel, copy_out, lock, barrier };

inline constexpr std::array work_ids{"busy", "copy_in", "kernel", "copy_out", "lock", "barrier"};

/// A stretch of one lane's time, counted from the start of the execution.
struct Span {
  int lane = 0;
  Work work = Work::busy;
  Duration begin{};
  Duration end{};

  friend bool operator==(const Span&, const Span&) = default;
};

/// Who worked when, in one extra execution that never enters the timings. A CPU trace has a lane
/// for each thread; a CUDA trace has three: copy in, kernel and copy out. The gaps are waiting.
struct Trace {
  static constexpr std::size_t most_spans = 2000;

  int lanes = 0;
  Duration length{};
  std::vector<Span> spans;
  bool joined = false;  ///< Neighbours were joined, which moves them over those of other lanes.
  /// What the threads waited for in the gaps. Without this, `busy` includes waiting for a lock.
  std::optional<std::vector<Span>> waits = std::nullopt;

  friend bool operator==(const Trace&, const Trace&) = default;
};

}  // namespace speedlab
