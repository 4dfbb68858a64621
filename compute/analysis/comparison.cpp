#include "compute/analysis/comparison.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/analysis/labels.hpp"
#include "compute/analysis/timeline.hpp"
#include "compute/formats/plan_text.hpp"

namespace speedlab {
namespace {

/// Puts a bar after the last one of its back end.
void insert_beside(std::vector<Bar>& bars, Bar bar) {
  const auto later = std::ranges::find_if(
      bars, [&](const Bar& other) { return other.result.job.backend > bar.result.job.backend; });
  bars.insert(later, std::move(bar));
}

/// The same job if the other run has it, or else its only result of that variant.
const Result* counterpart(const Result& result, const Point& other) {
  std::vector<const Result*> candidates;
  for (const Result* candidate : other.results) {
    if (candidate->job == result.job) return candidate;
    const Job& job = candidate->job;
    if (job.level == result.job.level && job.backend == result.job.backend &&
        job.code == result.job.code && job.attempt == result.job.attempt)
      candidates.push_back(candidate);
  }
  return candidates.size() == 1 ? candidates.front() : nullptr;
}

Claims on_changes(const Point& point, const Point& other) {
  Claims changes;
  bool compared = false;
  for (const Result* result : point.results) {
    if (result->job.attempt > 0) continue;
    const Result* before = counterpart(*result, other);
    const auto change = before != nullptr ? speedup_over(*result, *before) : std::nullopt;
    compared = compared || change;
    if (change && change->clear) changes.emplace_back(claim::Changed{result, *change});
  }
  if (compared && changes.empty()) changes.emplace_back(claim::Unchanged{});
  return changes;
}

}  // namespace

std::vector<std::string> differences(const Report& report, const Input& input, const Report& other,
                                     const Input& other_input) {
  const Workload& workload = other.workload;
  const PlanText text = text_of(other.plan);
  std::vector<std::string> found;
  if (hardware_label(report) != hardware_label(other)) found.emplace_back("another machine");
  if (report.plan.workload != other.plan.workload) found.push_back(workload.title);
  if (input.size != other_input.size) found.push_back(size_label(workload, other_input.size));
  if (input.options != other_input.options && !other_input.options.empty())
    found.push_back(options_label(other_input.options));
  for (const OptionSpec& option : workload.options) {
    const auto ours = report.plan.options.find(option.id);
    const auto theirs = other.plan.options.find(option.id);
    if (option.owner && ours != report.plan.options.end() && theirs != other.plan.options.end() &&
        *ours != *theirs) {
      found.push_back(option.id + " " + text.options.at(option.id));
    }
  }
  if (report.plan.threads != other.plan.threads)
    found.push_back(fmt::format("threads {:.30}", text.threads.value()));
  if (text.ranks && report.plan.uses(Backend::mpi) && report.plan.ranks != other.plan.ranks)
    found.push_back(fmt::format("ranks {:.30}", *text.ranks));
  if (report.plan.blocks != other.plan.blocks)
    found.push_back(fmt::format("block {:.30}", text.blocks.value()));
  return found;
}

Claims add_comparison(TimesChart& chart, const Report& report, const Page& page,
                      const Report& other) {
  const Point& point = page.points.front();
  const std::vector<Page> pages = pages_of(other, true);
  auto chosen = std::ranges::find(pages, page.label, &Page::label);
  if (chosen == pages.end()) {
    chosen = std::ranges::find(pages, point.input,
                               [](const Page& theirs) { return theirs.points.front().input; });
  }
  if (chosen == pages.end()) chosen = pages.begin();
  const Point& other_point = chosen->points.front();

  const bool same_workload = report.plan.workload == other.plan.workload;
  const bool same_machine = hardware_label(report) == hardware_label(other);
  const std::vector<std::string> changed =
      differences(report, point.input, other, other_point.input);
  std::string tag = same_machine ? "before" : "other machine";
  if (other.recording) tag = "recording";
  if (!other.name.empty()) tag = fmt::format("{:.24}", other.name);
  TimesChart theirs = times_chart(other, *chosen);
  for (Panel& panel : theirs.panels) {
    const std::string& level = panel.bars.front().result.job.level;
    auto ours = std::ranges::find_if(chart.panels, [&](const Panel& candidate) {
      return same_workload && candidate.bars.front().result.job.level == level;
    });
    if (ours == chart.panels.end())
      ours = chart.panels.insert(ours, {theirs.captions.title + " · " + panel.title, {}});
    for (Bar& bar : panel.bars) {
      bar.label += " (" + tag + ")";
      bar.of_other_run = true;
      insert_beside(ours->bars, std::move(bar));
    }
  }
  chart.captions.subtitle += fmt::format(
      " Pale bars are another run's, with {}, and against its own baseline.",
      changed.empty() ? "the same settings" : fmt::format("{}", fmt::join(changed, ", ")));
  if (!same_machine || other.recording)
    chart.captions.footer += " · Pale bars: " + origin_label(other);
  const bool comparable = same_workload && same_machine && point.input == other_point.input;
  return comparable ? on_changes(point, other_point) : Claims();
}

}  // namespace speedlab
