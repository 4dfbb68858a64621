#include "compute/model/statistics.hpp"

#include <algorithm>
#include <numeric>

namespace speedlab {
namespace {

Duration quantile(const std::vector<Duration>& sorted, double share) {
  const double position = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  const std::size_t above = std::min(below + 1, sorted.size() - 1);
  return sorted[below] + (sorted[above] - sorted[below]) * (position - static_cast<double>(below));
}

}  // namespace

Statistics summarize(std::vector<Duration> samples) {
  std::ranges::sort(samples);
  const Duration total = std::accumulate(samples.begin(), samples.end(), Duration{});
  return {quantile(samples, 0.5), quantile(samples, 0.25), quantile(samples, 0.75),
          total / static_cast<double>(samples.size())};
}

Duration union_length(std::vector<Interval> intervals) {
  std::ranges::sort(intervals, {}, &Interval::begin);
  Duration length{};
  Duration covered_to = Duration::min();
  for (const Interval& interval : intervals) {
    if (interval.end <= covered_to) continue;
    length += interval.end - std::max(interval.begin, covered_to);
    covered_to = interval.end;
  }
  return length;
}

}  // namespace speedlab
