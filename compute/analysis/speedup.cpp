#include "compute/analysis/speedup.hpp"

#include <algorithm>
#include <tuple>

#include "compute/base/quantities.hpp"

namespace speedlab {

std::string Speedup::text() const {
  if (at_least) return "over " + format_ratio(ratio) + " faster";
  if (!clear) return "within noise";
  return ratio >= 1 ? format_ratio(ratio) + " faster" : format_ratio(1 / ratio) + " slower";
}

bool differ_clearly(const Measurement& one, const Measurement& other) {
  const auto [fast, slow] = std::minmax(
      {one.time, other.time}, [](const auto& a, const auto& b) { return a.median < b.median; });
  const bool few = std::min(one.samples.size(), other.samples.size()) < 3;
  return slow.median / fast.median >= (few ? 1.10 : 1.03) &&
         slow.lower_quartile > fast.upper_quartile;
}

std::optional<Speedup> speedup_over(const Result& result, const Result& against) {
  if (!result.measurement()) return std::nullopt;
  const Duration time = result.measurement()->time.median;
  if (against.measurement()) {
    return Speedup{against.measurement()->time.median / time, false,
                   differ_clearly(*result.measurement(), *against.measurement())};
  }
  if (against.overrun() && against.overrun()->elapsed >= 1.1 * time) {
    return Speedup{against.overrun()->elapsed / time, true, true};
  }
  return std::nullopt;
}

Result kernel_alone(Result result) {
  constexpr Duration timer_error = std::chrono::microseconds(1);
  Measurement measurement = result.measurement().value();
  if (!measurement.kernel_time) return result;
  const double share = *measurement.kernel_time / measurement.time.median;
  Statistics& time = measurement.time;
  for (Duration* part : {&time.median, &time.lower_quartile, &time.upper_quartile, &time.mean})
    *part *= share;
  time.lower_quartile = std::clamp(time.median - timer_error, Duration{}, time.lower_quartile);
  time.upper_quartile = std::max(time.upper_quartile, time.median + timer_error);
  measurement.kernel_time.reset();
  measurement.copy_time.reset();
  result.pass(std::move(measurement));
  return result;
}

Baselines::Baselines(const Report& report, Kind kind) : workload_(report.workload), kind_(kind) {
  const auto rank = [](const Result& result) {
    const Job& job = result.job;
    const bool is_serial = speedlab::is_serial(job.backend) && job.code.empty();
    return std::tuple(is_serial, result.status() != Status::unavailable,
                      job.level == textbook_level);
  };
  for (const Result& result : report.results) {
    const Job& job = result.job;
    const Level* level = workload_.find_level(job.level);
    if (job.attempt > 0 || (level != nullptr && level->mistake)) continue;
    if (is_serial(job.backend) && job.code.empty()) serial_[{job.input, job.level}] = &result;
    const Result*& common = common_[job.input];
    if (common == nullptr || rank(result) > rank(*common)) common = &result;
  }
}

const Result* Baselines::of(const Result& result) const {
  const Job& job = result.job;
  // An earlier attempt was timed beside another run's baseline, and a machine's speed drifts.
  if (job.attempt > 0) return nullptr;
  if (kind_ == Kind::common) {
    const auto found = common_.find(job.input);
    return found == common_.end() ? nullptr : found->second;
  }
  const bool has_own =
      job.code.empty() && workload_.find_variant(job.level, Backend::serial) != nullptr;
  const auto found = serial_.find({job.input, has_own ? job.level : textbook_level});
  return found == serial_.end() ? nullptr : found->second;
}

std::optional<Speedup> Baselines::speedup(const Result& result) const {
  const Result* baseline = of(result);
  if (baseline == nullptr || baseline == &result) return std::nullopt;
  return speedup_over(result, *baseline);
}

std::vector<Point> points_of(const Report& report) {
  std::vector<Point> points;
  std::map<Input, std::size_t> positions;
  for (const Result& result : report.results) {
    const auto [position, is_new] = positions.try_emplace(result.job.input, points.size());
    if (is_new) points.push_back({result.job.input, {}});
    points[position->second].results.push_back(&result);
  }
  return points;
}

}  // namespace speedlab
