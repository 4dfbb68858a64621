#include "compute/analysis/roofline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

bool is_under_a_roof(const Report& report, const Result& result) {
  const Effort* effort = effort_of(report, result);
  const Ceiling ceiling = ceiling_for(report, result);
  return effort != nullptr && effort->bytes_at(result.job.input) > 0 &&
         effort->operations.at(result.job.input) > 0 && ceiling.bandwidth > 0 &&
         ceiling.operations > 0;
}

CurvePoint place_of(const Report& report, const Result& result) {
  const Effort& effort = *effort_of(report, result);
  const double operations = effort.operations.at(result.job.input);
  const double rate = operations / Seconds(computing_time(result)).count();
  return {operations / effort.bytes_at(result.job.input),
          rate,
          {variant_label(report, result), format_rate(rate, "op"), bound_of(report, result)}};
}

double roof_at(const Ceiling& ceiling, double intensity) {
  return std::min(ceiling.operations, ceiling.bandwidth * intensity);
}

std::vector<const Result*> fastest_of_each_variant(const Report& report, const Input& input) {
  std::vector<const Result*> chosen;
  for (const Result& result : report.results) {
    if (result.job.input != input || !is_under_a_roof(report, result)) continue;
    const auto same = std::ranges::find_if(chosen, [&](const Result* other) {
      return other->job.level == result.job.level && other->job.backend == result.job.backend;
    });
    if (same == chosen.end()) {
      chosen.push_back(&result);
    } else if (computing_time(result) < computing_time(**same)) {
      *same = &result;
    }
  }
  return chosen;
}

/// One for each back end: that of the most threads which any of its results used.
std::vector<Curve> roofs_over(const Report& report, const std::vector<const Result*>& results,
                              const ScalingChart& chart) {
  std::vector<Curve> roofs;
  for (const Backend backend : all_backends) {
    const Result* widest = nullptr;
    for (const Result* result : results) {
      if (result->job.backend == backend &&
          (widest == nullptr || result->threads > widest->threads))
        widest = result;
    }
    if (widest == nullptr) continue;
    const Ceiling ceiling = ceiling_for(report, *widest);
    const int cores = std::min(widest->threads, report.machine.cpu.allowed_cores);
    Curve& roof = roofs.emplace_back(
        Curve{"Roof of " + (on_device(backend) ? "the GPU" : count_of(cores, "core")),
              CurveKind::roof, backend});
    for (const double x : {chart.x_least, ceiling.operations / ceiling.bandwidth, chart.x_most})
      roof.points.push_back({x, roof_at(ceiling, x)});
  }
  return roofs;
}

std::string distance_from_roof(const Report& report, const Result& result) {
  const CurvePoint place = place_of(report, result);
  const Ceiling ceiling = ceiling_for(report, result);
  const double share = place.y / roof_at(ceiling, place.x);
  const bool is_on_slope = ceiling.bandwidth * place.x < ceiling.operations;
  const std::string name = opening_name(report, result);
  if (share > 1.25) {
    return fmt::format("{} is {} above its roof. {}", name, format_ratio(share),
                       is_on_slope ? "That slope is main memory's, and a cache is faster."
                                   : "That roof is for plain integer instructions.");
  }
  if (share < 0.001) return name + " reaches less than 0.1% of its roof.";
  return fmt::format(
      "{} reaches {}the {}.", name, share < 1 ? part_label(share) + " of " : "",
      is_on_slope ? "speed that memory bandwidth allows" : "peak rate of arithmetic");
}

/// For the footer. Empty if every timed variant has its point.
std::string on_missing_points(const Report& report, const Input& input) {
  std::set<std::string> names;
  for (const Result& result : report.results) {
    if (result.job.input == input && result.measurement() && !is_under_a_roof(report, result))
      names.insert(contender_name(report, result));
  }
  if (names.empty()) return "";
  return " · no point, for lack of counts or limits: " +
         (names.size() == 1 ? *names.begin() : count_of(std::ssize(names), "result"));
}

}  // namespace

std::vector<Input> inputs_under_roofs(const Report& report) {
  std::set<Input> inputs;
  for (const Result& result : report.results) {
    if (is_under_a_roof(report, result)) inputs.insert(result.job.input);
  }
  return {inputs.rbegin(), inputs.rend()};
}

Roofline roofline_of(const Report& report, const Input& input) {
  std::vector<const Result*> results = fastest_of_each_variant(report, input);
  const bool has_kernels =
      std::ranges::any_of(results, [](const Result* one) { return on_device(one->job.backend); });
  ScalingChart chart{{problem_title(report.workload, input.size),
                      "Memory sets the slope of a roof, and arithmetic its flat top.",
                      origin_label(report, input.options) + " · roofs as measured there" +
                          (has_kernels ? " · kernels without their copies" : "") +
                          on_missing_points(report, input)},
                     "Operations for each byte that must be moved",
                     10};
  std::vector<Curve> points;
  for (const Result* result : results) {
    const CurvePoint place = place_of(report, *result);
    const Ceiling ceiling = ceiling_for(report, *result);
    const auto level =
        report.workload.find_level(result->job.level) - report.workload.levels.data();
    points.push_back(
        {opening_name(report, *result) + ": " + format_duration(computing_time(*result)),
         CurveKind::point,
         result->job.backend,
         static_cast<int>(level),
         {place}});
    const double ridge = ceiling.operations / ceiling.bandwidth;
    chart.x_least = std::min({chart.x_least, place.x / 2, ridge / 2});
    chart.x_most = std::max({chart.x_most, place.x * 2, ridge * 3});
  }
  Graph graph{"Operations a second", Quantity::rate, true, roofs_over(report, results, chart)};
  graph.curves.insert(graph.curves.end(), points.begin(), points.end());
  chart.graphs = {graph};

  std::ranges::sort(results, {}, [](const Result* result) { return computing_time(*result); });
  Explanation explanation{.headline = distance_from_roof(report, *results.front()),
                          .warnings = warnings_of(report)};
  for (std::size_t index = 1; index < results.size(); ++index)
    explanation.lines.push_back(distance_from_roof(report, *results[index]));
  return {chart, explanation};
}

}  // namespace speedlab
