// What the three kinds of sweep share.
#pragma once

#include "compute/analysis/sweep.hpp"

namespace speedlab {

/// One variant's results along a sweep, ascending.
struct Series {
  std::string name;  ///< "Textbook OpenMP".
  Backend backend;
  int symbol;
  std::vector<const Result*> passed;

  [[nodiscard]] Curve curve(CurveKind kind = CurveKind::measured) const {
    return {kind == CurveKind::kernel ? name + ", kernel alone" : name, kind, backend, symbol};
  }
};

struct SweepData {
  const Report& report;
  const Baselines& baselines;
  std::vector<Series> series;

  [[nodiscard]] CurvePoint point(double x, double y, const Result& result) const;
};

inline Duration median_time(const Result& result) { return result.measurement.value().time.median; }

/// The result as if its kernel were all of it. Its noise is that of the whole, in proportion.
Result kernel_alone(Result result);

// Each adds its graphs, marks and findings.
void describe_thread_sweep(const SweepData& data, ScalingChart& chart);
void describe_block_sweep(const SweepData& data, ScalingChart& chart);
void describe_size_sweep(const SweepData& data, ScalingChart& chart);

}  // namespace speedlab
