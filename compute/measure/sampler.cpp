#include "compute/measure/sampler.hpp"

#include <algorithm>

#include "compute/model/statistics.hpp"

namespace speedlab {
namespace {

using namespace std::chrono_literals;

constexpr int enough_samples = 10;
constexpr int most_samples = 1000;  // Only work that cannot be batched gets so far.
constexpr Duration enough_time = 200ms;
constexpr Duration time_budget = 2s;
constexpr Duration too_long_to_discard = 1s;    // Cold caches hardly show in a run this long.
constexpr Duration long_beside_events = 100ms;  // They add under 0.1% to it.
constexpr Duration shortest_sample = 1ms;       // Thousands of times the cost of reading the clock.

}  // namespace

bool Sampler::next_may_be_last() const {
  if (!warm_) return true;
  if (runs_) return samples() + 1 >= *runs_;
  const bool enough = samples() + 1 >= enough_samples && sampled_ >= enough_time;
  return enough || samples() + 1 >= most_samples ||
         (samples() > 0 && spent_ + 1.5 * latest_ >= time_budget);
}

bool Sampler::next_may_have_parts() const {
  return !warm_ || (batch_ == 1 && latest_ > long_beside_events);
}

int Sampler::executions_for_parts() const {
  if (!warm_ || !next_may_be_last() || next_may_have_parts() || !kernels_.empty()) return 0;
  const double fitting = enough_time / (latest_ / static_cast<double>(batch_));
  return static_cast<int>(std::clamp(fitting, 3.0, 25.0));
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
  } else if (may_batch_ && walls_.empty() && timing.wall < shortest_sample) {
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
  if (timing.communication) communications_.push_back(*timing.communication / executions);
  add_parts(timing);
}

void Sampler::add_parts(const Timing& timing) {
  if (timing.kernels) kernels_.push_back(*timing.kernels);
  if (timing.copies) copies_.push_back(*timing.copies);
}

double Sampler::share_after_next() const {
  if (runs_) return (samples() + 1.0) / *runs_;
  const double by_count =
      std::min((samples() + 1.0) / enough_samples, (sampled_ + latest_) / enough_time);
  return std::min(1.0, std::max(by_count, (spent_ + latest_) / time_budget));
}

Measurement Sampler::measurement() const {
  const Statistics whole = summarize(walls_);
  // A part that was timed in other executions can pass the whole by their noise.
  const auto median = [&](const std::vector<Duration>& parts) -> std::optional<Duration> {
    if (parts.empty()) return std::nullopt;
    return std::min(summarize(parts).median, whole.median);
  };
  return {walls_,           samples() * batch_, whole,
          median(kernels_), median(copies_),    median(communications_)};
}

}  // namespace speedlab
