#include "compute/analysis/gradebook.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/analysis/code_labels.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/marks.hpp"
#include "compute/analysis/points.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// "7 of 10", "7? of 10" while some are in doubt, and "7* of 10" if they are the teacher's.
std::string points_cell(const Mark& mark) {
  const std::optional<double> points = mark.points();
  if (!points) return "";
  std::string cell = points_text(*points);
  if (mark.teachers_points) cell += '*';
  if (!mark.grade()) cell += '?';
  return mark.score.most > 0 ? cell + " of " + points_text(mark.score.most) : cell;
}

std::string number_cell(std::optional<double> points) { return points ? points_text(*points) : ""; }

std::optional<double> grade_as_marked(const Mark& mark) {
  if (!mark.is_final() || !mark.score.doubt.empty()) return std::nullopt;
  return mark.score.earned;
}

}  // namespace

Gradebook gradebook_for(const Report& report) {
  const Plan& plan = report.plan;
  const Result& baseline = report.results.front();
  std::vector<std::string> setting{hardware_label(report),
                                   options_label(baseline.job.input.options),
                                   count_of(plan.threads.front(), "thread")};
  if (plan.uses(Backend::mpi)) setting.push_back(count_of(plan.ranks.front(), "MPI rank"));
  if (report.gpu() != nullptr)
    setting.push_back("CUDA with copies, block " + plan.blocks.front().text("×"));
  std::string time = "which has no time yet";
  if (baseline.overrun()) time = "which took over " + format_round_duration(plan.time_limit);
  if (baseline.measurement() && disturbance_of(report.machine, baseline) != Disturbance::spoiled)
    time = "which took " + format_duration(median_time(baseline));
  return {problem_title(report.workload, baseline.job.input.size),
          join_parts(setting, " · "),
          fmt::format("{}, {}", baseline_name(report), time),
          {},
          score_of({}, &baseline, {}).most};
}

std::string points_note(const Mark& mark) {
  std::string note = mark.change_doubt;
  if (mark.is_final() && !mark.grade())
    add_sentence(note, fmt::format("No grade yet, with {} so far. {}", points_label(mark.score),
                                   mark.score.doubt));
  if (mark.score.most > 0 && mark.teachers_points > mark.score.most)
    add_sentence(note, "The teacher's points are above the maximum.");
  return note;
}

std::string unchecked_ids(const Mark& mark) {
  std::vector<std::string> ids;
  ids.reserve(mark.unchecked.size());
  for (const Check check : mark.unchecked) ids.emplace_back(id_of(check));
  return join_parts(ids, ", ");
}

std::string alike_note(const Mark& mark) {
  return mark.alike.empty() ? "" : "Much like the work of " + join_parts(mark.alike, "; ") + ".";
}

Table marks_table(const Gradebook& gradebook) {
  Table table{{{"Student"},
               {"Status"},
               {"Points", Align::right},
               {"Time", Align::right},
               {"Speed-up", Align::right},
               {"Rank", Align::right},
               {"Unchecked"},
               {"Reason"}},
              {}};
  for (const Mark& mark : gradebook.marks) {
    table.rows.push_back(
        {mark.student, std::string(id_of(mark.status)), points_cell(mark),
         mark.measurement ? format_duration(mark.time()) : "",
         mark.speedup ? (mark.speedup_is_lower_bound ? "over " : "") + format_ratio(*mark.speedup)
                      : "",
         mark.rank > 0 ? std::to_string(mark.rank) : "", unchecked_ids(mark),
         join_parts({alike_note(mark), points_note(mark), mark.reason}, " ")});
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
               {"Late"},
               {"Unchecked"},
               {"Points", Align::right},
               {"Comment"},
               {"Out of", Align::right},
               {"Points as marked", Align::right},
               {"Note on points"},
               {"Alike"}},
              {}};
  for (const Mark& mark : gradebook.marks) {
    table.rows.push_back(
        {mark.student,
         std::string(id_of(mark.status)),
         mark.reason,
         mark.measurement ? fmt::format("{:.6g}", Seconds(mark.time()).count() * 1000) : "",
         mark.speedup ? fmt::format("{:.4g}", *mark.speedup) : "",
         mark.speedup_is_lower_bound ? "at least" : "",
         mark.rank > 0 ? std::to_string(mark.rank) : "",
         mark.file,
         mark.backend ? std::string(id_of(*mark.backend)) : "",
         mark.page,
         mark.measurement ? fmt::format("{:.1f}", 100 * spread_of(*mark.measurement)) : "",
         mark.id,
         mark.is_late ? "late" : "",
         unchecked_ids(mark),
         number_cell(mark.grade()),
         mark.comment,
         points_text(gradebook.most_points),
         number_cell(grade_as_marked(mark)),
         points_note(mark),
         join_parts(mark.alike, "; ")});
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
  return fmt::format("{} of {} passed{}{}.", group_digits(counts[Status::passed]),
                     group_digits(std::ssize(gradebook.marks)), others.empty() ? "" : "; ",
                     fmt::join(others, ", "));
}

std::string marks_advice(const Gradebook& gradebook) {
  std::vector<std::string> sentences;
  const auto add = [&](const auto& applies, const char* advice) {
    const Index count = std::ranges::count_if(gradebook.marks, applies);
    if (count > 0) sentences.push_back(count_of(count, "submission") + advice);
  };
  add([](const Mark& mark) { return mark.status == Status::unavailable; },
      " could not be marked, through no fault of the code. Mend the cause, and mark again.");
  add([](const Mark& mark) { return mark.status == Status::passed && !mark.measurement; },
      " passed, but could not be timed undisturbed. Close other programs, and mark again.");
  add([](const Mark& mark) { return !mark.alike.empty(); },
      " are much like another but for names, comments and layout, which changes no mark.");
  add([](const Mark& mark) { return !mark.unchecked.empty(); },
      " could not be checked for every kind of fault; see Unchecked.");
  add([](const Mark& mark) { return mark.is_final() && !mark.grade(); },
      " could not be given a grade yet; see the reason beside each “?”.");
  add([](const Mark& mark) { return !mark.change_doubt.empty(); },
      " had points or a comment of yours that may no longer fit; see the reason.");
  return join_parts(sentences, " ");
}

}  // namespace speedlab
