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
  std::vector<const Result*> stopped{};

  [[nodiscard]] Curve curve(CurveKind kind = CurveKind::measured) const {
    return {kind == CurveKind::kernel ? name + ", kernel alone" : name, kind, backend, symbol};
  }
};

struct SweepData {
  const Report& report;
  const Baselines& baselines;  ///< By level.
  std::vector<Series> series;

  [[nodiscard]] CurvePoint point(double x, double y, const Result& result) const;
};

// Each adds its graphs, marks and claims.
void describe_thread_sweep(const SweepData& data, ScalingChart& chart);
void describe_block_sweep(const SweepData& data, ScalingChart& chart);
void describe_size_sweep(const SweepData& data, ScalingChart& chart);

}  // namespace speedlab
