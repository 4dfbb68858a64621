#include "compute/analysis/gradebook.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/analysis/code_labels.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/speedup.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

bool is_unsteady(const Mark& mark) { return mark.spread > wide_spread; }

}  // namespace

static bool deserves_more(const Result& one, const Result& other) {
  if (other.measurement())
    return one.measurement() && one.measurement()->time.median < other.measurement()->time.median;
  return one.measurement() ||
         (one.status() == Status::checked && other.status() != Status::checked);
}

Mark mark_of(const std::string& student, const Report& report) {
  const Result* best = nullptr;
  for (const Result& result : report.results) {
    if (result.job.code.empty()) continue;
    if (best == nullptr || deserves_more(result, *best)) best = &result;
  }
  if (best == nullptr) return {student};

  Mark mark{student, best->job.code, best->job.backend, best->status(), best->message};
  if (best->measurement()) {
    mark.time = best->measurement()->time.median;
    mark.spread = spread_of(*best->measurement());
  }
  if (is_unsteady(mark)) {
    mark.reason += fmt::format("{}Its time varied by ±{:.0f}%.", mark.reason.empty() ? "" : " ",
                               100 * *mark.spread);
  }
  if (const auto speedup = Baselines(report).speedup(*best)) {
    mark.speedup = speedup->ratio;
    mark.speedup_is_lower_bound = speedup->at_least;
  }
  for (const Result& other : report.results) {
    if (other.job.code.empty() || &other == best || other.measurement()) continue;
    if (other.status() == Status::checked) {
      mark.reason += fmt::format("{}Also, {} was checked on the CPU, with no finding.",
                                 mark.reason.empty() ? "" : " ", other.job.code);
      continue;
    }
    mark.reason += fmt::format("{}Also, {} did not pass. {}", mark.reason.empty() ? "" : " ",
                               other.job.code, other.message);
  }
  return mark;
}

Gradebook gradebook_for(const Report& report) {
  const Plan& plan = report.plan;
  const Result& baseline = report.results.front();
  std::vector<std::string> setting{hardware_label(report),
                                   options_label(baseline.job.input.options),
                                   "OpenMP on " + count_of(plan.threads.front(), "thread")};
  if (report.gpu() != nullptr)
    setting.push_back("CUDA with copies, block " + plan.blocks.front().text("×"));
  const std::string time = baseline.measurement()
                               ? format_duration(baseline.measurement()->time.median)
                               : "over " + format_round_duration(plan.time_limit);
  return {problem_title(report.workload, baseline.job.input.size), join_parts(setting, " · "),
          fmt::format("{}, which took {}", baseline_name(report), time)};
}

void rank_marks(Gradebook& gradebook) {
  std::vector<Mark*> passed;
  for (Mark& mark : gradebook.marks) {
    if (mark.time) passed.push_back(&mark);
  }
  std::ranges::sort(passed,
                    [](const Mark* one, const Mark* other) { return *one->time < *other->time; });
  for (int place = 0; place < std::ssize(passed); ++place) {
    const bool is_tied = place > 0 && format_duration(*passed[place]->time) ==
                                          format_duration(*passed[place - 1]->time);
    passed[place]->rank = is_tied ? passed[place - 1]->rank : place + 1;
  }
}

Table marks_table(const Gradebook& gradebook) {
  Table table{{{"Student"},
               {"Status"},
               {"Time", Align::right},
               {"Speed-up", Align::right},
               {"Rank", Align::right},
               {"Reason"}},
              {}};
  for (const Mark& mark : gradebook.marks) {
    table.rows.push_back(
        {mark.student, std::string(id_of(mark.status)),
         mark.time ? format_duration(*mark.time) : "",
         mark.speedup ? (mark.speedup_is_lower_bound ? "over " : "") + format_ratio(*mark.speedup)
                      : "",
         mark.rank > 0 ? std::to_string(mark.rank) : "", mark.reason});
  }
  return table;
}

std::string marks_csv(const Gradebook& gradebook) {
  Table table{{{"Student"},
               {"Status"},
               {"Reason"},
               {"Median (ms)", Align::right},
               {"Speed-up", Align::right},
               {"Speed-up is"},
               {"Rank", Align::right},
               {"File"},
               {"Back end"},
               {"Feedback"},
               {"Spread (%)", Align::right},
               {"ID"},
               {"Late"}},
              {}};
  for (const Mark& mark : gradebook.marks) {
    table.rows.push_back(
        {mark.student, std::string(id_of(mark.status)), mark.reason,
         mark.time ? fmt::format("{:.6g}", Seconds(*mark.time).count() * 1000) : "",
         mark.speedup ? fmt::format("{:.4g}", *mark.speedup) : "",
         mark.speedup_is_lower_bound ? "at least" : "",
         mark.rank > 0 ? std::to_string(mark.rank) : "", mark.file,
         mark.backend ? std::string(id_of(*mark.backend)) : "", mark.page,
         mark.spread ? fmt::format("{:.1f}", 100 * *mark.spread) : "", mark.id,
         mark.is_late ? "late" : ""});
  }
  return to_csv(table);
}

std::string marks_summary(const Gradebook& gradebook) {
  std::map<Status, Index> counts;
  for (const Mark& mark : gradebook.marks) ++counts[mark.status];
  std::vector<std::string> others;
  for (const auto& [status, count] : counts) {
    if (status == Status::passed) continue;
    if (status == Status::checked) {
      others.push_back(group_digits(count) + " right on the CPU and untimed (checked)");
      continue;
    }
    others.push_back(fmt::format("{} {}", group_digits(count),
                                 status == Status::pending ? "not marked yet" : id_of(status)));
  }
  std::string summary = fmt::format("{} of {} passed{}{}.", group_digits(counts[Status::passed]),
                                    group_digits(std::ssize(gradebook.marks)),
                                    others.empty() ? "" : "; ", fmt::join(others, ", "));
  if (const Index unsteady = std::ranges::count_if(gradebook.marks, is_unsteady); unsteady > 0) {
    summary += fmt::format(
        " {} varied by over ±10%, as on a busy machine. To take one again, delete its file in "
        "reports/ and mark again.",
        count_of(unsteady, "time"));
  }
  return summary;
}

}  // namespace speedlab
