// Which simple law, if any, a curve of speed-ups follows.
#pragma once

#include <optional>
#include <vector>

namespace speedlab {

struct ThreadGain {
  double threads;
  double speedup;
};

// Both take distinct counts above 1 that each have a core, in ascending order, and need three.

/// Amdahl's serial share, if that law passes within 5% of the points, fits clearly better than a
/// constant efficiency or a ceiling does, and finds at least 2%.
std::optional<double> fit_serial_share(const std::vector<ThreadGain>& gains);

/// The efficiency, if the counts span a factor of 4 and it is within 10% of that at each of them.
std::optional<double> fit_constant_efficiency(const std::vector<ThreadGain>& gains);

inline double amdahl_speedup(double serial_share, double threads) {
  return 1 / (serial_share + (1 - serial_share) / threads);
}

}  // namespace speedlab
