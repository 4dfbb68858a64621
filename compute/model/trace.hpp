#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <vector>

#include "compute/base/range.hpp"
#include "compute/base/time.hpp"

namespace speedlab {

/// `lock` and `barrier` are waits, and `barrier` stands for any wait for other threads, such as a
/// join. `communication` is a rank's time in MPI's calls, and is among a trace's spans.
enum class Work { busy, copy_in, kernel, copy_out, lock, barrier, communication };

inline constexpr std::array work_ids{"busy", "copy_in", "kernel",       "copy_out",
                                     "lock", "barrier", "communication"};

/// A stretch of one lane's time, counted from the start of the execution.
struct Span {
  int lane = 0;
  Work work = Work::busy;
  Duration begin{};
  Duration end{};

  friend bool operator==(const Span&, const Span&) = default;
};

/// A message from one rank to another. Its times count as a span's do.
struct TracedMessage {
  int from = 0;
  int to = 0;
  Duration sent{};      ///< When the call that sent it began.
  Duration received{};  ///< When the call that completed its receipt returned.
  Index bytes = 0;

  friend bool operator==(const TracedMessage&, const TracedMessage&) = default;
};

/// Who worked when, in one extra execution that never enters the timings. A CPU trace has a lane
/// for each thread or rank; a CUDA trace has three: copy in, kernel and copy out. The gaps are
/// waiting.
struct Trace {
  static constexpr std::size_t most_spans = 2000;
  static constexpr std::size_t most_messages = 2000;

  int lanes = 0;
  Duration length{};
  std::vector<Span> spans;
  bool joined = false;  ///< Neighbours were joined, which moves them over those of other lanes.
  /// What the threads waited for in the gaps. Without this, `busy` includes waiting for a lock.
  std::optional<std::vector<Span>> waits = std::nullopt;
  /// MPI's point-to-point messages, by the time of sending. Of more than fit, the first are kept.
  std::vector<TracedMessage> messages{};
  Index messages_left_out = 0;

  friend bool operator==(const Trace&, const Trace&) = default;
};

}  // namespace speedlab
