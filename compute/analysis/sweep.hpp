// A sweep follows one of a plan's lists while the others stand still.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/analysis/claims.hpp"
#include "compute/analysis/times_chart.hpp"

namespace speedlab {

enum class Dimension { size, threads, block, ranks };

struct Sweep {
  Dimension dimension;
  std::string label;    ///< For choosing among a report's sweeps.
  std::string setting;  ///< What stands still, for the chart's footer.
  std::vector<const Result*> results;
  bool is_weak = false;  ///< The size grows with the threads or ranks, so that each has equal work.
};

/// Every sweep in a report, which must outlive them. Those over sizes come first, and weak ones
/// last.
std::vector<Sweep> sweeps_of(const Report& report);

enum class Quantity { count, time, ratio, share, rate };

/// Measured curves are solid, a kernel's time is dashed, and theory is thin and grey. A roof is a
/// line without symbols, and a point the reverse.
enum class CurveKind { measured, kernel, ideal, fit, roof, point };

struct CurvePoint {
  double x = 0;
  double y = 0;  ///< Times are in nanoseconds.
  std::vector<std::string> tooltip{};
};

struct Curve {
  std::string label;
  CurveKind kind = CurveKind::measured;
  Backend backend = Backend::serial;
  int symbol = 0;  ///< Tells curves apart without colour.
  std::vector<CurvePoint> points{};
};

struct Graph {
  std::string title;
  Quantity quantity = Quantity::time;
  bool logarithmic = false;
  std::vector<Curve> curves{};
};

struct AxisMark {
  double x = 0;
  std::string label;
};

/// What the Scaling chart says, apart from how it is drawn. Its graphs share a logarithmic x axis.
struct ScalingChart {
  Captions captions;
  std::string x_title;
  double x_base = 2;
  double x_least = 1;  ///< With the next, of the whole plan, so that the axis holds still in a run.
  double x_most = 1;
  std::vector<Graph> graphs{};
  std::vector<AxisMark> marks{};
  Claims claims{};
};

ScalingChart scaling_chart(const Report& report, const Sweep& sweep, const Baselines& by_level);

}  // namespace speedlab
