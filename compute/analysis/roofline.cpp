#include "compute/analysis/roofline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/timeline.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

bool is_under_a_roof(const Report& report, const Result& result) {
  const Effort* effort = effort_of(report, result);
  const Ceiling ceiling = ceiling_for(report, result);
  return effort != nullptr && effort->operations.at(result.job.input) > 0 &&
         ceiling.bandwidth > 0 && ceiling.operations > 0;
}

bool moves_no_data(const Report& report, const Result& result) {
  return effort_of(report, result)->bytes_at(result.job.input) == 0;
}

CurvePoint place_of(const Report& report, const Result& result) {
  // Work that moves nothing lies infinitely far to the right. Every roof is flat from here on.
  constexpr double far_right = 1000;
  const Effort& effort = *effort_of(report, result);
  const double operations = effort.operations.at(result.job.input);
  const double rate = operations / Seconds(computing_time(result)).count();
  return {
      moves_no_data(report, result) ? far_right : operations / effort.bytes_at(result.job.input),
      rate,
      {variant_label(report, result), format_rate(rate, "op"), bound_of(report, result)}};
}

double roof_at(const Ceiling& ceiling, double intensity) {
  return std::min(ceiling.operations, ceiling.bandwidth * intensity);
}

std::vector<const Result*> fastest_of_each_variant(const Report& report, const Input& input) {
  std::vector<const Result*> chosen;
  for (const Result& result : report.results) {
    if (result.job.input != input || result.job.attempt > 0 || !is_under_a_roof(report, result))
      continue;
    const auto same = std::ranges::find_if(chosen, [&](const Result* other) {
      return other->job.level == result.job.level && other->job.backend == result.job.backend &&
             other->job.code == result.job.code;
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
          (widest == nullptr || result->workers() > widest->workers()))
        widest = result;
    }
    if (widest == nullptr) continue;
    const Ceiling ceiling = ceiling_for(report, *widest);
    Curve& roof = roofs.emplace_back(
        Curve{"Roof of " + limited_processor(report, *widest), CurveKind::roof, backend});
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
  const Counts counts = counts_of(report, result);
  if (counts == Counts::other_units && !is_on_slope) {
    return fmt::format("{} does {}, on units that the roof of plain integers does not hold for.",
                       name, format_rate(place.y, "op"));
  }
  const std::string by = counts == Counts::textbook ? " by " + borrowed_counts_label(report) : "";
  if (share > far_above_a_limit && counts == Counts::textbook) {
    return fmt::format("{} is above its roof{}, so it {}.", name, by,
                       is_on_slope ? "moves less than that to and from main memory"
                                   : "takes fewer or wider operations than those");
  }
  if (share > far_above_a_limit) {
    return fmt::format("{} is {} above its roof. {}", name, format_ratio(share),
                       is_on_slope ? "That slope is main memory's, and a cache is faster."
                                   : "That roof is for plain integer instructions.");
  }
  const std::string ending = by.empty() ? "." : "," + by + ".";
  if (share < 0.001) return name + " reaches less than 0.1% of its roof" + ending;
  return fmt::format("{} reaches {}the {}{}", name, share < 1 ? part_label(share) + " of " : "",
                     is_on_slope ? "speed that memory bandwidth allows" : "peak rate of arithmetic",
                     ending);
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
    if (result.job.attempt == 0 && is_under_a_roof(report, result)) inputs.insert(result.job.input);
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
                          (moves_no_data(report, *results.front())
                               ? " · it moves no data, so it is drawn at the far right"
                               : "") +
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
