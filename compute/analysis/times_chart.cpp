#include "compute/analysis/times_chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/claims.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

// With more than these, a 1920×1080 picture's text falls below about 18 pixels.
constexpr std::ptrdiff_t most_bars_in_all = 24;
constexpr std::size_t most_panels = 6;

std::string panel_title(const Report& report, const Job& job, bool with_input) {
  const Workload& workload = report.workload;
  const Level* level = workload.find_level(job.level);
  std::string title =
      level != nullptr ? level->title + ": " + level_summary(*level, report) : job.level;
  if (level != nullptr && level->mistake) title = "Mistake · " + title;
  return with_input ? input_label(workload, job.input) + " · " + title : title;
}

Panel empty_panel(const Workload& workload, const Job& job, const std::string& title,
                  bool with_input) {
  const std::string input = with_input ? input_label(workload, job.input) + ": " : "";
  const std::string level = job.code.empty() ? level_title(workload, job.level) + " " : "";
  return {title, {}, false, {}, input + level, input + "The version in question"};
}

/// A chart quotes each bug once, in the first panel that has it.
void quote_bug(TimesChart& chart, const BugQuote& bug) {
  const auto is_quoted = [&](const Panel& panel) {
    return std::ranges::count(panel.bugs, bug) > 0;
  };
  if (!bug.faulty.empty() && std::ranges::none_of(chart.panels, is_quoted)) {
    chart.panels.back().bugs.push_back(bug);
  }
}

std::string times_footer(const Report& report, const Page& page) {
  std::vector<std::string> parts{origin_label(report)};
  if (page.points.size() == 1) parts.push_back(options_label(page.points.front().input.options));
  if (report.plan.runs) parts.push_back(count_of(*report.plan.runs, "run") + " each");
  return join_parts(parts, " · ");
}

}  // namespace

std::vector<Page> pages_of(const Report& report, bool compared) {
  const std::ptrdiff_t most_bars = most_bars_in_all / (compared ? 2 : 1);
  const Workload& workload = report.workload;
  const std::vector<Point> points = points_of(report);
  std::vector<Page> pages;
  if (!compared && points.size() > 1 && std::ssize(report.results) <= most_bars &&
      points.size() * report.plan.levels.size() <= most_panels) {
    pages.push_back({"All results", points});
  }
  for (const Point& point : points) {
    const std::ptrdiff_t bars = std::ssize(point.results);
    for (std::ptrdiff_t first = 0; first < bars; first += most_bars) {
      const std::ptrdiff_t end = std::min(first + most_bars, bars);
      std::string label = input_label(workload, point.input);
      if (bars > most_bars) label += fmt::format(", bars {} to {}", first + 1, end);
      pages.push_back(
          {label, {{point.input, {point.results.begin() + first, point.results.begin() + end}}}});
    }
  }
  return pages;
}

TimesChart times_chart(const Report& report, const Page& page) {
  const Workload& workload = report.workload;
  const Baselines baselines(report);
  const bool several_inputs = page.points.size() > 1;

  TimesChart chart;
  for (const Point& point : page.points) {
    const Result* baseline = baselines.of(*point.results.front());
    for (const Result* result : point.results) {
      const std::string title = panel_title(report, result->job, several_inputs);
      if (chart.panels.empty() || chart.panels.back().title != title) {
        chart.panels.push_back(empty_panel(workload, result->job, title, several_inputs));
      }
      if (const Variant* variant = workload.find_variant(result->job.level, result->job.backend)) {
        chart.panels.back().of_mistake = !variant->bug.faulty.empty();
        quote_bug(chart, variant->bug);
      }
      chart.panels.back().bars.push_back(
          {runs_on_label(report, *result), *result, baselines.speedup(*result),
           bound_of(report, *result), result->job.attempt > 0,
           baseline == nullptr ? "" : contender_name(report, *baseline)});
    }
  }
  const bool untimed = std::ranges::all_of(chart.panels, &Panel::of_mistake);
  chart.captions = {
      several_inputs ? workload.title : problem_title(workload, page.points.front().input.size),
      untimed ? "A mistake goes through the ordinary check, and never gets a time."
              : "Median times: a shorter bar is faster. " +
                    on_baseline(report, *page.points.front().results.front()),
      times_footer(report, page)};
  const auto has_pale_bar = [](const Panel& panel) {
    return std::ranges::any_of(
        panel.bars, [](const Bar& bar) { return bar.of_other_run && bar.result.measurement(); });
  };
  if (std::ranges::any_of(chart.panels, has_pale_bar))
    chart.captions.subtitle += " Pale bars are earlier attempts.";
  return chart;
}

std::string on_baseline(const Report& report, const Result& result) {
  const Baselines baselines(report);
  const auto has_speedup = [&](const Result& one) { return baselines.speedup(one).has_value(); };
  if (baselines.of(result) == nullptr || std::ranges::none_of(report.results, has_speedup))
    return "";
  return "Speed-ups are against " + contender_name(report, *baselines.of(result)) + ".";
}

std::vector<std::string> describe_bar(const std::string& label, const Result& result,
                                      const std::optional<Speedup>& speedup,
                                      const std::string& baseline, const std::string& bound) {
  std::vector<std::string> lines{label};
  if (const auto& measurement = result.measurement()) {
    const Statistics& time = measurement->time;
    lines.push_back(fmt::format("Median {}, mean {}, of {}", format_duration(time.median),
                                format_duration(time.mean),
                                count_of(std::ssize(measurement->samples), "sample")));
    lines.push_back(fmt::format("The middle half: {} to {}", format_duration(time.lower_quartile),
                                format_duration(time.upper_quartile)));
    if (measurement->kernel_time && measurement->copy_time) {
      lines.push_back(fmt::format("Kernels {}, copies {}",
                                  format_duration(*measurement->kernel_time),
                                  format_duration(*measurement->copy_time)));
    }
    if (const auto calls = measurement->communication_time) {
      lines.push_back(
          fmt::format("For the average rank: computing {}, communication and waiting {}",
                      format_duration(time.median - *calls), format_duration(*calls)));
    }
  }
  if (speedup) lines.push_back("Against " + baseline + ": " + speedup->text());
  if (!bound.empty()) lines.push_back("Limit: " + bound);
  if (result.occupancy)
    lines.push_back("Theoretical occupancy " + format_percent(*result.occupancy));
  if (!result.answer.empty()) {
    lines.push_back(
        fmt::format("Answer {}: {}", group_digits(result.answer), status_label(result)));
  }
  if (!result.unchecked.empty()) lines.push_back("It was " + unchecked_label(result) + ".");
  if (!result.build.empty()) lines.push_back("Compiled by " + result.build);
  if (!result.message.empty()) lines.push_back(result.message);
  return lines;
}

}  // namespace speedlab
