#include "app/cli_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include <set>
#include "compute/analysis/bounds.hpp"
#include "compute/analysis/call_words.hpp"
#include "compute/analysis/code_labels.hpp"
#include "compute/analysis/explanation.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/lesson_outcome.hpp"
#include "compute/analysis/machine_text.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/points.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/analysis/summary_table.hpp"
#include "compute/analysis/sweep.hpp"
#include "compute/analysis/timeline.hpp"
#include "compute/base/quantities.hpp"
#include "compute/session/lessons.hpp"

namespace speedlab {
namespace {

std::string level_line(const Workload& workload, const Level& level) {
  std::vector<std::string_view> backends;
  for (const Backend backend : all_backends) {
    if (workload.find_variant(level.id, backend) != nullptr) backends.push_back(id_of(backend));
  }
  return fmt::format("  --level {}: {}{} ({})\n", level.id,
                     level.mistake ? "a deliberate mistake: " : "", level_summary(level),
                     fmt::join(backends, ", "));
}

std::string bugs_text(const Workload& workload, const Report& report) {
  std::string text;
  for (const Variant& variant : workload.variants) {
    const bool ran = std::ranges::any_of(report.results, [&](const Result& result) {
      return result.job.level == variant.level && result.job.backend == variant.backend;
    });
    const std::string lines =
        fmt::format("\nFaulty: {}\nRight:  {}\n", variant.bug.faulty, variant.bug.right);
    if (ran && !variant.bug.faulty.empty() && !text.ends_with(lines)) text += lines;
  }
  return text;
}

/// How each file was compiled, what the compiler said, and what the code printed.
std::string code_text(const Report& report) {
  std::string text;
  std::set<std::string> said;
  const auto say_once = [&](const std::string& lines) {
    text += said.insert(lines).second ? lines : "";
  };
  for (const Result& result : report.results) {
    if ((result.build.empty() && result.cases.empty()) || result.job.attempt > 0) continue;
    const std::string name = result.job.code.empty() ? "reference.cpp" : result.job.code;
    if (!result.build.empty()) say_once(fmt::format("{}: compiled by {}\n", name, result.build));
    for (const Diagnostic& diagnostic : result.diagnostics)
      say_once(diagnostic_line(name, diagnostic) + "\n");
    if (!result.output.empty()) say_once(name + " printed:\n" + prints_text(result.output));
    if (result.failing_call && !result.failing_call->grids.empty())
      say_once(fmt::format("\n{}: {}", name, call_text(*result.failing_call)));
    if (!result.job.code.empty() && !result.cases.empty())
      say_once(fmt::format("{}, case by case:\n{}", name, score_text(score_of(report, result))));
  }
  return text.empty() ? "" : "\n" + text;
}

/// Messages are too wide for a terminal's table, so they become numbered notes below it.
std::string table_with_notes(Table table) {
  const std::vector<std::string> notes = take_notes(table);
  return to_text(table) + (notes.empty() ? "" : fmt::format("\n{}\n", fmt::join(notes, "\n")));
}

}  // namespace

std::string catalog_text(const Catalog& catalog) {
  std::string text;
  for (const Workload& workload : catalog) {
    text += fmt::format("{}{}: {}\n  --size: 1 to {} (default {})\n", text.empty() ? "" : "\n",
                        workload.id, workload.description, group_digits(workload.size.largest),
                        workload.size.initial);
    for (const OptionSpec& option : workload.options) {
      text += fmt::format("  --set {}: {} (default {})\n", option.id, option.help, option.initial);
    }
    for (const Level& level : workload.levels) text += level_line(workload, level);
  }
  return text;
}

std::string lessons_text(const Catalog& catalog, const CpuInfo& cpu) {
  std::string text;
  int week = 0;
  for (const Lesson& lesson : built_in_lessons(catalog, cpu)) {
    if (week != lesson.week) text += (week > 0 ? "\n" : "") + week_title(lesson.week) + "\n";
    week = lesson.week;
    text += fmt::format("{}: {}\n  {}\n", lesson.name, lesson.text.title, lesson.text.question);
  }
  return text;
}

std::string machine_text(const Machine& machine) {
  std::string text;
  const auto line = [&](std::string_view name, std::string_view value) {
    text += fmt::format("{:<14}{}\n", name, value);
  };
  if (!machine.host.empty()) line("Host", machine.host);
  for (const auto& [name, value] : machine_facts(machine)) line(name, value);
  text += "\nMeasured limits\n";
  for (const auto& [name, value] : describe_limits(machine.limits)) line(name, value);
  return text;
}

std::string report_text(const Report& report) {
  const Workload& workload = report.workload;
  const std::vector<Point> points = points_of(report);
  const Baselines baselines(report);
  const Baselines by_level(report, Baselines::Kind::by_level);

  const std::optional<LessonText>& lesson_text = report.lesson_text;
  std::string text =
      lesson_text ? fmt::format("{}\n{}\n\n", lesson_text->title, lesson_text->question) : "";
  text += workload.title;
  if (points.size() == 1) text += ", " + input_label(workload, points.front().input);
  text += fmt::format("\n{}\n\n{}", origin_label(report),
                      table_with_notes(tabulate(report, readable_columns(report))));
  if (const std::vector<std::string> remarks = remarks_on_columns(report); !remarks.empty())
    text += fmt::format("\n{}\n", fmt::join(remarks, "\n"));
  const bool hands_in_table = lesson_text && lesson_text->view == View::table;
  if (hands_in_table) {
    const Explanation explanation = explain_table(report);
    text += fmt::format("\n{}\n{}\n{}\n", to_text(summary_table(report)), explanation.headline,
                        fmt::join(explanation.lines, "\n"));
  }
  for (const Point& point : hands_in_table ? std::vector<Point>() : points) {
    std::vector<std::string> findings = sentences_of(report, claims_at(report, point, baselines));
    for (const Result* result : point.results) {
      if (!result->trace) continue;
      findings.push_back(fmt::format("Timeline of {}: {}", variant_label(report, *result),
                                     sentence_of(report, timeline_chart(report, *result).claim)));
    }
    if (findings.empty()) continue;
    if (points.size() > 1) text += fmt::format("\nAt {}:", input_label(workload, point.input));
    text += fmt::format("\n{}\n", fmt::join(findings, "\n"));
  }
  for (const Sweep& sweep : sweeps_of(report)) {
    const std::vector<std::string> findings =
        sentences_of(report, scaling_chart(report, sweep, by_level).claims);
    if (!findings.empty())
      text += fmt::format("\n{}\n{}\n", sweep.label, fmt::join(findings, "\n"));
  }
  if (const std::vector<std::string> warnings = warnings_of(report); !warnings.empty()) {
    text += fmt::format("\n{}\n", fmt::join(warnings, "\n"));
  }
  text += bugs_text(workload, report) + code_text(report);
  const LessonOutcome outcome = lesson_outcome(report);
  for (const std::string& words : {outcome.disagreement, outcome.answer})
    text += words.empty() ? "" : "\n" + words + "\n";
  if (!outcome.explanation.empty()) text += "\nWhy: " + outcome.explanation + "\n";
  return text;
}

}  // namespace speedlab
