#include "compute/measure/sampler.hpp"

#include <algorithm>

#include "compute/model/statistics.hpp"

namespace speedlab {
namespace {

using namespace std::chrono_literals;

constexpr int enough_samples = 10;
constexpr Duration enough_time = 200ms;
constexpr Duration time_budget = 2s;
constexpr Duration too_long_to_discard = 1s;  // Cold caches hardly show in a run this long.
constexpr Duration shortest_sample = 1ms;     // Thousands of times the cost of reading the clock.

}  // namespace

bool Sampler::next_may_be_last() const {
  if (!warm_) return true;
  if (runs_) return samples() + 1 >= *runs_;
  const bool enough = samples() + 1 >= enough_samples && sampled_ >= enough_time;
  return enough || (samples() > 0 && spent_ + 1.5 * latest_ >= time_budget);
}

void Sampler::add(const Timing& timing) {
  const bool last = next_may_be_last();
  latest_ = timing.wall;
  spent_ += timing.wall;
  if (!warm_) {
    warm_ = true;
    if (timing.wall <= too_long_to_discard) return;
    keep(timing);
    done_ = runs_ ? *runs_ == 1 : spent_ + 0.5 * latest_ >= time_budget;
  } else if (walls_.empty() && timing.wall < shortest_sample) {
    // Aim a little high, so that the next timing is long enough despite noise.
    const double factor = 1.25 * shortest_sample / std::max(timing.wall, shortest_sample / 100);
    batch_ = static_cast<Index>(static_cast<double>(batch_) * factor) + 1;
  } else {
    keep(timing);
    done_ = last;
  }
}

void Sampler::keep(const Timing& timing) {
  const auto executions = static_cast<double>(batch_);
  sampled_ += timing.wall;
  walls_.push_back(timing.wall / executions);
  if (timing.kernels) kernels_.push_back(*timing.kernels / executions);
  if (timing.copies) copies_.push_back(*timing.copies / executions);
}

double Sampler::share_after_next() const {
  if (runs_) return (samples() + 1.0) / *runs_;
  const double by_count =
      std::min((samples() + 1.0) / enough_samples, (sampled_ + latest_) / enough_time);
  return std::min(1.0, std::max(by_count, (spent_ + latest_) / time_budget));
}

Measurement Sampler::measurement() const {
  const auto median = [](const std::vector<Duration>& parts) {
    return parts.empty() ? std::nullopt : std::optional(summarize(parts).median);
  };
  return {walls_, samples() * batch_, summarize(walls_), median(kernels_), median(copies_)};
}

}  // namespace speedlab
