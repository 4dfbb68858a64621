// What the kinds of sweep share.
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
  Dimension dimension;

  /// "thread" or "rank".
  [[nodiscard]] const char* noun() const {
    return dimension == Dimension::ranks ? "rank" : "thread";
  }

  [[nodiscard]] CurvePoint point(double x, double y, const Result& result) const;
};

/// Where a result lies along a sweep's x axis.
double position_on(Dimension dimension, const Result& result);

/// Whether a sweep over threads, blocks or ranks has a place for the job.
bool lies_along(Dimension dimension, const Job& job);

/// Adds the longest run of sizes and counts that gives each thread or rank the same work, if any.
/// The results differ in no option of their input.
void add_weak_sweep(const Workload& workload, const std::vector<const Result*>& results,
                    Dimension dimension, std::vector<Sweep>& sweeps);

// Each adds its graphs, marks and claims.
void describe_strong_scaling(const SweepData& data, ScalingChart& chart);
void describe_weak_scaling(const SweepData& data, ScalingChart& chart);
void describe_block_sweep(const SweepData& data, ScalingChart& chart);
void describe_size_sweep(const SweepData& data, ScalingChart& chart);

}  // namespace speedlab
