#include "compute/analysis/results_table.hpp"

#include <algorithm>
#include <functional>

#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/speedup.hpp"
#include "compute/analysis/times_chart.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// A cell that is empty unless the result passed.
CellText of_measurement(std::string (*text)(const Measurement&)) {
  return [text](const Result& result) {
    return result.measurement() ? text(*result.measurement()) : "";
  };
}

std::string median_text(const Result& result) {
  if (result.overrun()) return "over " + format_duration(result.overrun()->elapsed);
  return result.measurement() ? format_duration(result.measurement()->time.median) : "";
}

std::string mean_text(const Measurement& measurement) {
  return format_duration(measurement.time.mean);
}

std::string spread_text(const Measurement& measurement) {
  return measurement.samples.size() > 1 ? "±" + format_percent(spread_of(measurement)) : "";
}

std::string runs_text(const Measurement& measurement) {
  return group_digits(std::ssize(measurement.samples));
}

std::string kernel_text(const Measurement& measurement) {
  return measurement.kernel_time ? format_duration(*measurement.kernel_time) : "";
}

std::string copies_text(const Measurement& measurement) {
  return measurement.copy_time ? format_duration(*measurement.copy_time) : "";
}

std::string communication_text(const Measurement& measurement) {
  return measurement.communication_time ? format_duration(*measurement.communication_time) : "";
}

}  // namespace

std::vector<ResultColumn> readable_columns(const Report& report) {
  const Workload& workload = report.workload;
  std::vector<ResultColumn> columns;
  const auto add = [&](const std::string& title, Align align, CellText text,
                       Topic topic = Topic::other) {
    columns.push_back({{title, align}, std::move(text), topic});
  };

  if (report.plan.sizes.size() > 1) {
    add(
        "Size", Align::right,
        [](const Result& result) { return group_digits(result.job.input.size); }, Topic::input);
  }
  for (const OptionSpec& option : workload.options) {
    const auto values = report.plan.options.find(option.id);
    if (values == report.plan.options.end() || values->second.size() < 2) continue;
    add(
        option.title, Align::left,
        [&](const Result& result) { return group_digits(result.job.all_options()[option.id]); },
        Topic::input);
  }
  add(
      "Level", Align::left,
      [&](const Result& result) { return level_title(workload, result.job.level); }, Topic::level);
  add(
      "Runs on", Align::left, [&](const Result& result) { return runs_on_label(report, result); },
      Topic::runs_on);
  add("Median", Align::right, median_text);
  add("Spread", Align::right, of_measurement(spread_text), Topic::spread);
  add("Mean", Align::right, of_measurement(mean_text), Topic::mean);
  add("Runs", Align::right, of_measurement(runs_text), Topic::runs);
  add(
      "Speed-up", Align::right,
      [baselines = Baselines(report)](const Result& result) -> std::string {
        if (const auto speedup = baselines.speedup(result)) return speedup->text();
        return result.measurement() && baselines.of(result) == &result ? "1×" : "";
      },
      Topic::speedup);
  // Its "1×" would read as the reference's speed, which a students' copy does not know.
  if (report.plan.lab && report.plan.lab->is_students_copy && report.results.size() == 1)
    columns.pop_back();
  if (std::ranges::any_of(report.results, [](const Result& result) {
        return result.measurement() && result.measurement()->kernel_time;
      })) {
    add("Kernel", Align::right, of_measurement(kernel_text), Topic::kernel);
    add("Copies", Align::right, of_measurement(copies_text), Topic::copies);
  }
  if (std::ranges::any_of(report.results, [](const Result& result) {
        return result.measurement() && result.measurement()->communication_time;
      }))
    add("Communication", Align::right, of_measurement(communication_text), Topic::communication);
  add(workload.answer_title, Align::right,
      [](const Result& result) { return group_digits(result.answer); });
  add("Check", Align::left, status_label, Topic::check);
  if (std::ranges::any_of(report.results,
                          [](const Result& result) { return !result.unchecked.empty(); }))
    add("Not checked for", Align::left, unchecked_list, Topic::unchecked);
  add("Note", Align::left, [&](const Result& result) {
    return join_parts({result.message, advice_on(report, result)}, " ");
  });
  return columns;
}

std::vector<std::string> remarks_on_columns(const Report& report) {
  std::vector<std::string> remarks;
  if (!report.results.empty()) remarks.push_back(on_baseline(report, report.results.front()));
  remarks.push_back(on_shared_memory(report));
  std::erase(remarks, "");
  const auto parts_exceed_whole = [](const Result& result) {
    const std::optional<Measurement>& measured = result.measurement();
    return measured && measured->kernel_time && measured->copy_time &&
           *measured->kernel_time + *measured->copy_time > 1.005 * measured->time.median;
  };
  if (std::ranges::any_of(report.results, parts_exceed_whole)) {
    remarks.emplace_back(
        "Kernel and copies have timers of their own and may overlap, so they can add up to more "
        "than the median.");
  }
  return remarks;
}

Table tabulate(const Report& report, const std::vector<ResultColumn>& columns) {
  Table table;
  for (const ResultColumn& column : columns) table.columns.push_back(column.column);
  for (const Result& result : report.results) {
    std::vector<std::string>& row = table.rows.emplace_back();
    for (const ResultColumn& column : columns) row.push_back(column.text(result));
  }
  return table;
}

}  // namespace speedlab
