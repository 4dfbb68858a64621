#include "ui/charts/report_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/comparison.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/roofline.hpp"
#include "compute/analysis/summary_table.hpp"
#include "compute/base/errors.hpp"
#include "ui/charts/data_plot.hpp"
#include "ui/charts/lesson_plot.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/charts/scaling_plot.hpp"
#include "ui/charts/table_plot.hpp"
#include "ui/charts/timeline_plot.hpp"
#include "ui/charts/times_plot.hpp"
#include "ui/charts/warp_plot.hpp"

namespace speedlab {
namespace {

/// Built-in GPU code, on a machine without a GPU. The user's own is still checked there.
bool lacked_gpu(const Report& report, const Result& result) {
  const bool will_not_run = result.status() == Status::unavailable ||
                            (result.status() == Status::pending && !report.plan.lab);
  return will_not_run && result.job.code.empty() && on_device(result.job.backend) &&
         !obstacle_to(result.job.backend, report.plan, report.machine).value_or("").empty();
}

/// The footer says that there was no GPU. Why not is for the window to tell, and not for a chart.
void drop_bars_without_gpu(TimesChart& chart, const Report& report, const Report* earlier) {
  for (Panel& panel : chart.panels) {
    std::erase_if(panel.bars, [&](const Bar& bar) {
      return lacked_gpu(bar.of_other_run && earlier != nullptr ? *earlier : report, bar.result);
    });
  }
  std::erase_if(chart.panels, [](const Panel& panel) { return panel.bars.empty(); });
}

Chart plot_gpu_wanted(Captions captions, const Machine& machine) {
  captions.subtitle.clear();
  return plot_message(
      std::move(captions),
      {machine.opencl.has_gpu()
           ? "This run was planned for CUDA, which cannot run here, so it has no times."
           : "All of this code is for a GPU, so it has no times."});
}

ExplainedChart draw_times_page(const Report& report, const Page& page,
                               const ViewSettings& settings) {
  TimesChart chart = times_chart(report, page);
  const Claims changes = settings.earlier != nullptr
                             ? add_comparison(chart, report, page, *settings.earlier)
                             : Claims();
  drop_bars_without_gpu(chart, report, settings.earlier);
  if (chart.panels.empty()) return {plot_gpu_wanted(chart.captions, report.machine)};
  return {plot_times(std::move(chart), settings.axis), explain_page(report, page, changes)};
}

/// Without its limits, which are for whole times.
Report with_kernels_alone(Report report) {
  for (Result& result : report.results) {
    if (result.measurement()) result = kernel_alone(std::move(result));
  }
  report.machine.limits = {};
  return report;
}

ExplainedChart draw_kernels_page(const Report& whole, std::size_t page, ViewSettings settings) {
  const Report report = with_kernels_alone(whole);
  std::optional<Report> earlier;
  if (settings.earlier != nullptr)
    settings.earlier = &earlier.emplace(with_kernels_alone(*settings.earlier));
  ExplainedChart drawn =
      draw_times_page(report, pages_of(report, earlier.has_value()).at(page), settings);
  drawn.explanation.headline.insert(0, "Kernels alone, without their copies. ");
  drawn.explanation.warnings = warnings_of(whole);
  return drawn;
}

ExplainedChart draw_sweep(const Report& report, const Sweep& sweep) {
  const ScalingChart chart =
      scaling_chart(report, sweep, Baselines(report, Baselines::Kind::by_level));
  if (fastest_of(sweep.results) != nullptr)
    return {plot_scaling(chart), explanation_of(report, chart.claims)};
  if (lacked_gpu(report, *sweep.results.back()))
    return {plot_gpu_wanted(chart.captions, report.machine)};
  const std::string& reason = sweep.results.back()->message;
  return {plot_message(chart.captions, {reason.empty() ? "Waiting for the first result…"
                                                       : "There is nothing to draw. " + reason})};
}

ExplainedChart draw_trace(const Report& report, const Result& result) {
  if (!result.trace) {
    std::string why =
        "This result has no timeline yet. A timeline takes one more run, on the "
        "machine that measured it.";
    if (report.plan.lab || !result.job.code.empty())
      why += " Of your own code and labs, only the text that you last ran is run again.";
    return {plot_message({"Timeline", variant_label(report, result), origin_label(report)}, {why})};
  }
  const TimelineChart chart = timeline_chart(report, result);
  return {plot_timeline(chart), explanation_of(report, {chart.claim})};
}

ExplainedChart draw_compared_traces(const Report& report,
                                    const std::vector<const Result*>& results) {
  std::vector<TimelineChart> charts;
  charts.reserve(results.size());
  for (const Result* result : results) charts.push_back(timeline_chart(report, *result));
  Claims claims;
  if (const std::optional<Claim> winner = claim_of_winner(results, results.front()))
    claims.push_back(*winner);
  const Captions captions{charts.front().captions.title,
                          shows_waits(charts.front())
                              ? "A line for each thread."
                              : "A line for each thread: filled is busy, and pale is waiting.",
                          origin_label(report) + " · one traced run of each, outside the timings"};
  return {plot_timelines(captions, std::move(charts)), explanation_of(report, claims)};
}

void add_timelines(const Report& report, std::vector<ChartChoice>& choices) {
  constexpr std::size_t most_stacked = 4;
  const auto has_own_options = [](const Result& result) {
    return result.trace && !result.job.own_options.empty();
  };
  if (const auto first = std::ranges::find_if(report.results, has_own_options);
      first != report.results.end()) {
    const std::vector<const Result*> compared = compared_traces(report, *first);
    if (compared.size() > 1 && compared.size() <= most_stacked) {
      choices.push_back({"Together, on one scale",
                         [&report, compared] { return draw_compared_traces(report, compared); }});
    }
  }
  for (std::size_t index = 0; index < report.results.size(); ++index) {
    const Result& result = report.results[index];
    if (!result.measurement()) continue;
    choices.push_back(
        {variant_label(report, result) + "; " + input_label(report.workload, result.job.input),
         [&report, &result] { return draw_trace(report, result); }, index, result.job});
  }
}

void add_times_pages(const Report& report, const ViewSettings& settings,
                     std::vector<ChartChoice>& choices) {
  for (const Page& page : pages_of(report, settings.earlier != nullptr)) {
    choices.push_back({page.label, [&report, page, settings, index = choices.size()] {
                         return settings.kernels_alone ? draw_kernels_page(report, index, settings)
                                                       : draw_times_page(report, page, settings);
                       }});
  }
}

/// Makes the chart draw its explanation.
ExplainedChart joined(ExplainedChart parts) {
  parts.chart = [chart = parts.chart, explanation = parts.explanation](Canvas& canvas) {
    canvas.explain(explanation);
    chart(canvas);
    canvas.finish();
  };
  return parts;
}

void add_table_pages(const Report& report, std::vector<ChartChoice>& choices) {
  constexpr std::ptrdiff_t most_rows = 20;  // Keeps a 1920×1080 picture's text above 20 pixels.
  const auto whole = std::make_shared<const SummaryTable>(summary_table(report));
  for (std::ptrdiff_t first = 0; first < std::ssize(whole->rows); first += most_rows) {
    const std::ptrdiff_t end = std::min(first + most_rows, std::ssize(whole->rows));
    choices.push_back(
        {fmt::format("Rows {} to {}", first + 1, end), [&report, whole, first, end] {
           SummaryTable page{
               {whole->columns, {whole->rows.begin() + first, whole->rows.begin() + end}},
               whole->topics,
               {whole->statuses.begin() + first, whole->statuses.begin() + end}};
           return ExplainedChart{plot_table(summary_captions(report), std::move(page)),
                                 explain_table(report)};
         }});
  }
}

void add_data_sheets(const Report& report, std::vector<ChartChoice>& choices) {
  const Workload& workload = report.workload;
  for (const Result* result : results_with_sheets(report)) {
    std::string label = input_label(workload, result->job.input);
    if (result->status() == Status::wrong) {
      label += "; the wrong answer of " + variant_label(report, *result);
    } else if (result->job.block && result->pictures.empty()) {
      label += "; block " + result->job.block->text("×");
    }
    choices.push_back(
        {label,
         [&report, result] { return ExplainedChart{plot_data(data_sheet(report, *result))}; },
         std::nullopt, result->job});
  }
  std::set<Input> drawn;
  for (const Result& result : report.results) {
    if (result.status() != Status::wrong && !result.pictures.empty())
      drawn.insert(result.job.input);
    if (result.row_threads.empty() || !result.measurement() || !drawn.contains(result.job.input))
      continue;
    choices.push_back(
        {input_label(workload, result.job.input) +
             "; tinted by thread: " + variant_label(report, result),
         [&report, &result] { return ExplainedChart{plot_data(thread_sheet(report, result))}; }});
  }
}

void add_rooflines(const Report& report, std::vector<ChartChoice>& choices) {
  for (const Input& input : inputs_under_roofs(report)) {
    choices.push_back({input_label(report.workload, input), [&report, input] {
                         const Roofline roofline = roofline_of(report, input);
                         return ExplainedChart{plot_scaling(roofline.chart), roofline.explanation};
                       }});
  }
}

void add_lesson_picture(const Report& report, TimeAxis axis, std::vector<ChartChoice>& choices) {
  const std::optional<LessonPicture> picture = lesson_picture(report);
  if (!picture) return;
  choices.insert(choices.begin(),
                 {"The lesson's picture", [&report, chart = plot_lesson(*picture, axis)] {
                    return ExplainedChart{chart, explanation_of(report, {})};
                  }});
}

}  // namespace

bool has_kernel_times(const Report& report) {
  return std::ranges::any_of(report.results, [](const Result& result) {
    return result.measurement() && result.measurement()->kernel_time;
  });
}

std::optional<Chart> collision_chart(const Report& report) {
  if (!report.lesson_text || !report.lesson_text->collision) return std::nullopt;
  return plot_collision(*report.lesson_text->collision, "The race in the CUDA code",
                        faulty_kernel_code(report));
}

std::vector<ChartChoice> choices_of(const Report& report, View view, ViewSettings settings) {
  settings.kernels_alone =
      settings.kernels_alone && view == View::times && has_kernel_times(report);
  std::vector<ChartChoice> choices;
  if (view == View::table) {
    add_table_pages(report, choices);
  } else if (view == View::data) {
    add_data_sheets(report, choices);
  } else if (view == View::times || view == View::code) {
    add_times_pages(report, settings, choices);
  } else if (view == View::roofline) {
    add_rooflines(report, choices);
  } else if (view == View::scaling) {
    for (const Sweep& sweep : sweeps_of(report)) {
      choices.push_back({sweep.label, [&report, sweep] { return draw_sweep(report, sweep); }});
    }
  } else {
    add_timelines(report, choices);
  }
  const bool is_of_lesson =
      report.lesson_text && report.lesson_text->view == view && !settings.kernels_alone;
  if (is_of_lesson && settings.earlier == nullptr)
    add_lesson_picture(report, settings.axis, choices);
  const ChartChoice* first = choices.data() + first_choice(report, choices);
  for (ChartChoice& choice : choices) {
    choice.draw = [&report, draw = choice.draw, answers = is_of_lesson && &choice == first] {
      ExplainedChart parts = draw();
      if (answers) parts.explanation = with_lesson(report, parts.explanation);
      return joined(std::move(parts));
    };
  }
  if (const std::optional<Chart> chart = collision_chart(report);
      chart && (view == View::times || view == View::data)) {
    choices.insert(view == View::data ? choices.begin() : choices.end(),
                   {"The two threads that collide", [chart] { return ExplainedChart{*chart}; }});
  }
  return choices;
}

std::string why_empty(View view) {
  if (view == View::roofline) {
    return "A roofline needs a timed result whose operations and bytes can be counted beforehand. "
           "Mandelbrot, prime counting and a lab that states none have no such counts.";
  }
  return view == View::scaling
             ? "Scaling needs a sweep: a list of sizes, thread counts, blocks or ranks. Choose one "
               "under "
               "Sweeps and options, or give a flag a list."
             : "A timeline shows who worked when in a result that has passed, and there is none.";
}

View natural_view(const Report& report) {
  if (report.lesson_text) return report.lesson_text->view;
  const Plan& plan = report.plan;
  const bool long_list = plan.sizes.size() > 2 || plan.threads.size() > 5 ||
                         plan.blocks.size() > 5 || plan.ranks.size() > 3;
  const std::vector<Sweep> sweeps = long_list ? sweeps_of(report) : std::vector<Sweep>();
  const auto can_run = [](const Result* result) { return result->status() != Status::unavailable; };
  return !sweeps.empty() && std::ranges::any_of(sweeps.front().results, can_run) ? View::scaling
                                                                                 : View::times;
}

std::size_t first_choice(const Report& report, const std::vector<ChartChoice>& choices) {
  if (choices.empty() || !choices.front().result) return 0;
  std::size_t best = 0;
  std::pair best_rank{false, false};
  for (std::size_t index = 0; index < choices.size(); ++index) {
    const std::optional<std::size_t> position = choices[index].result;
    if (!position) continue;
    const Result& result = report.results[*position];
    const std::pair rank{result.trace.has_value(), !is_serial(result.job.backend)};
    // Among a variant's schedules, or a lesson's levels, the others improve on the first.
    const Job& leader = report.results[choices[best].result.value()].job;
    const bool improves_on_it =
        leader.backend == result.job.backend &&
        (leader.level == result.job.level ? leader.own_options != result.job.own_options
                                          : report.lesson_text.has_value());
    if (rank < best_rank || (rank == best_rank && improves_on_it)) continue;
    best = index;
    best_rank = rank;
  }
  return best;
}

FirstChart first_chart(const Report& report, View view, const ViewSettings& settings) {
  const std::vector<ChartChoice> choices = choices_of(report, view, settings);
  if (choices.empty()) throw InputError(why_empty(view));
  const ChartChoice& choice = choices[first_choice(report, choices)];
  if (choice.result && !report.results[*choice.result].trace) {
    throw InputError("This report has no timeline. Run its plan with --trace.");
  }
  const bool shows_all = choices.size() == 1 ||
                         (view == natural_view(report) && lesson_picture(report)) ||
                         (view == View::times && pages_of(report).front().points.size() > 1) ||
                         (view == View::timeline && !choice.result);
  return {
      choice.draw(),
      shows_all ? "" : "The report has several such charts. This one is: " + choice.label + "."};
}

}  // namespace speedlab
