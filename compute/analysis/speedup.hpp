#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "compute/model/report.hpp"

namespace speedlab {

/// How many times as fast one result is as another.
struct Speedup {
  double ratio = 1;
  bool at_least = false;  ///< The other was stopped, so this is against the time it had by then.
  bool clear = true;      ///< The difference is larger than the noise of the two.

  /// "7.4× faster", "3.2× slower", "over 211× faster" or "within noise".
  [[nodiscard]] std::string text() const;
};

/// Whether two medians differ by more than the noise: their middle halves do not overlap, and they
/// are 3% apart, or 10% where too few samples hide the noise.
bool differ_clearly(const Measurement& one, const Measurement& other);

/// Nothing unless `result` passed, and `against` passed or was stopped after 10% longer than it
/// took.
std::optional<Speedup> speedup_over(const Result& result, const Result& against);

inline Duration median_time(const Result& result) {
  return result.measurement().value().time.median;
}

/// The result as if its kernel were all of it. Its noise is that of the whole in proportion, and at
/// least the error of CUDA's timer.
Result kernel_alone(Result result);

/// Finds what each result is measured against. The report must outlive it.
class Baselines {
 public:
  enum class Kind {
    /// One for each input: textbook serial, or else the first serial result, or else the first.
    common,
    /// Serial at the result's own level, which shows what the hardware gave. Code, and a level
    /// without a serial variant, have textbook serial.
    by_level
  };

  explicit Baselines(const Report& report, Kind kind = Kind::common);

  /// Null if the plan has no such result.
  [[nodiscard]] const Result* of(const Result& result) const;

  /// Nothing for a baseline itself.
  [[nodiscard]] std::optional<Speedup> speedup(const Result& result) const;

 private:
  const Workload& workload_;
  Kind kind_;
  std::map<Input, const Result*> common_;
  std::map<std::pair<Input, std::string>, const Result*> serial_;
};

/// The results on one input, in running order.
struct Point {
  Input input;
  std::vector<const Result*> results;
};

std::vector<Point> points_of(const Report& report);

}  // namespace speedlab
