// Long work is done in short portions, since neither a plain function nor a kernel can be
// cancelled, and a card that drives a display is reset if a kernel runs for seconds.
#pragma once

#include <algorithm>
#include <limits>

#include "compute/base/range.hpp"
#include "compute/base/time.hpp"

namespace speedlab {

/// The sizes that a portion may have, in units of work.
struct PortionSizes {
  Index grain = 1;  ///< Keeps every thread, or the whole GPU, busy. Portions are multiples of it.
  Index least = grain;  ///< Less than a grain is taken only where a grain would take too long.
  Index most = std::numeric_limits<Index>::max();
};

/// Learns from each portion how large the next may be. It carries over from the warm-up, so that
/// short work is timed as a single portion.
class Pacer {
 public:
  /// The last portion may take twice this, which stays under 100 ms.
  static constexpr Duration goal = std::chrono::milliseconds(40);

  [[nodiscard]] Index next(Index remaining, const PortionSizes& sizes) const {
    const Index usual = std::min(std::max(learned_, sizes.least), sizes.most);
    if (remaining <= sizes.most && remaining - usual <= usual) return remaining;
    const Index step = usual < sizes.grain ? sizes.least : sizes.grain;
    return usual < step ? usual : usual / step * step;
  }

  void learn(Index portion, Duration took, const PortionSizes& sizes) {
    // Part of a grain may take as long as all of it, so a whole one is worth a longer wait.
    const Duration aim = portion < sizes.grain ? 2 * goal : goal;
    // Grow warily near the goal: later units may cost more, as trial division's do.
    const double most = took < goal / 32 ? 8 : 2;
    const double factor = std::min(most, aim / std::max(took, Duration(1)));
    learned_ = static_cast<Index>(static_cast<double>(portion) * factor);
  }

 private:
  Index learned_ = 0;
};

}  // namespace speedlab
