#include "compute/analysis/scaling_laws.hpp"

#include <algorithm>
#include <cmath>

namespace speedlab {
namespace {

constexpr std::size_t fewest_gains = 3;
constexpr double closest_fit = 0.05;

/// Among six points or more, the worst counts half: a shared machine seldom leaves all undisturbed.
template <class Law>
double worst_miss(const std::vector<ThreadGain>& gains, const Law& law) {
  std::vector<double> misses;
  misses.reserve(gains.size());
  for (const ThreadGain& gain : gains)
    misses.push_back(std::abs(gain.speedup / law(gain.threads) - 1));
  if (misses.size() >= 6) *std::ranges::max_element(misses) /= 2;
  return std::ranges::max(misses);
}

double mean_efficiency(const std::vector<ThreadGain>& gains) {
  double sum = 0;
  for (const ThreadGain& gain : gains) sum += gain.speedup / gain.threads;
  return sum / static_cast<double>(gains.size());
}

double miss_of_constant_efficiency(const std::vector<ThreadGain>& gains) {
  return worst_miss(gains,
                    [mean = mean_efficiency(gains)](double threads) { return mean * threads; });
}

}  // namespace

std::optional<double> fit_serial_share(const std::vector<ThreadGain>& gains) {
  if (gains.size() < fewest_gains) return std::nullopt;
  // The law says S·(1 − 1/p)·f = 1 − S/p. Least squares on that weighs each point's relative error.
  double product = 0;
  double square = 0;
  for (const auto& [threads, speedup] : gains) {
    const double factor = speedup * (1 - 1 / threads);
    product += factor * (1 - speedup / threads);
    square += factor * factor;
  }
  const double share = product / square;
  if (share < 0.02 || share > 0.9) return std::nullopt;

  const double miss =
      worst_miss(gains, [&](double threads) { return amdahl_speedup(share, threads); });
  const double ceiling = gains.back().speedup;
  const double rival =
      std::min(miss_of_constant_efficiency(gains),
               worst_miss(gains, [&](double threads) { return std::min(threads, ceiling); }));
  return miss <= closest_fit && 2 * miss < rival ? std::optional(share) : std::nullopt;
}

std::optional<double> fit_constant_efficiency(const std::vector<ThreadGain>& gains) {
  if (gains.size() < fewest_gains || gains.back().threads < 4 * gains.front().threads)
    return std::nullopt;
  const bool fits = miss_of_constant_efficiency(gains) <= 0.1;
  return fits ? std::optional(mean_efficiency(gains)) : std::nullopt;
}

}  // namespace speedlab
