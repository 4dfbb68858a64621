#include "compute/measure/projection.hpp"

#include <algorithm>

namespace speedlab {

Duration project_remainder(const Progress& progress, Duration elapsed, CostCurve cost, int cores) {
  const auto remainder = [&](double done, double whole) {
    return done > 0 ? elapsed * std::max(whole / done - 1, 0.0) : Duration{};
  };
  const double whole = cost(static_cast<double>(progress.total())) - cost(0);

  double done_in_shares = cost(static_cast<double>(progress.settled())) - cost(0);
  Index dealt = 0;
  Duration slowest{};
  int workers = 0;
  bool scattered = false;
  for (const Progress::Lane& lane : progress.lanes()) {
    scattered = scattered || lane.scattered;
    if (lane.share.size() == 0) continue;
    const auto begin = static_cast<double>(lane.share.begin);
    const double done = cost(begin + lane.done) - cost(begin);
    const double share = cost(static_cast<double>(lane.share.end)) - cost(begin);
    slowest = std::max(slowest, remainder(done, share));
    done_in_shares += done;
    dealt += lane.share.size();
    ++workers;
  }

  // Work that is dealt as it goes, to threads or to GPU launches, advances as one front.
  if (scattered || workers == 0) return remainder(cost(progress.done()) - cost(0), whole);
  // With more threads than cores, a thread that ends early leaves its core to the slow ones. And
  // where the shares are only a stretch of the whole, later stretches are nearly even.
  return workers > cores || dealt < progress.total() ? remainder(done_in_shares, whole) : slowest;
}

}  // namespace speedlab
