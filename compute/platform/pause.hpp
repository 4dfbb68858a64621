// Notices that the whole process stood still: after Ctrl-Z, a frozen container or a suspend.
#pragma once

#include "compute/base/time.hpp"

namespace speedlab {

/// The readings that a pause shows in.
struct Moment {
  Seconds awake{};       ///< Since the machine started. Like Clock, it runs on through Ctrl-Z.
  Seconds suspended{};   ///< Likewise.
  Seconds cpu_time{};    ///< Of this process.
  unsigned resumes = 0;  ///< How often this process was continued since the first reading.

  /// A port implements this anew.
  static Moment now();
};

/// The caller must have meant to take the two readings within a fraction of a second.
inline bool paused_between(const Moment& earlier, const Moment& later) {
  constexpr Seconds shortest_suspend{0.25};  // It is read off two clocks, one after the other.
  constexpr Seconds shortest_freeze{1};
  // A freeze sends no signal. A reader that our own threads kept waiting finds CPU time spent.
  const Seconds gap = later.awake - earlier.awake;
  const bool frozen = gap > shortest_freeze && later.cpu_time - earlier.cpu_time < gap / 10;
  return later.resumes != earlier.resumes ||
         later.suspended - earlier.suspended > shortest_suspend || frozen;
}

}  // namespace speedlab
