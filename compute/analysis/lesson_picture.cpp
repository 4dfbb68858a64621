#include "compute/analysis/lesson_picture.hpp"

#include <algorithm>

#include "compute/analysis/labels.hpp"
#include "compute/analysis/lesson_figures.hpp"
#include "compute/analysis/lesson_outcome.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

bool is_bar_timed(const Bar& bar) { return bar.result.measurement().has_value(); }

/// Every bar is set against the first one that has a time.
void add_speedups(std::vector<Bar>& bars) {
  const auto first = std::ranges::find_if(bars, is_bar_timed);
  for (auto bar = first; bar != bars.end(); ++bar) {
    if (bar == first) continue;
    bar->speedup = speedup_over(bar->result, first->result);
    bar->baseline = "“" + first->label + "”";
  }
}

/// Where one bar is a mistake, the labels of the others may name its cure, so they wait too.
void add_bugs(LessonPicture& picture, const Workload& workload) {
  for (const Bar& bar : picture.bars) {
    const Job& job = bar.result.job;
    const Variant* variant = workload.find_variant(job.level, job.backend);
    const bool is_mistake = variant != nullptr && !variant->bug.faulty.empty();
    if (is_mistake && std::ranges::count(picture.bugs, variant->bug) == 0)
      picture.bugs.push_back(variant->bug);
    picture.labels_to_guess.push_back(std::string(title_of(job.backend)) +
                                      (is_mistake ? ", in question" : ", right"));
  }
  if (picture.bugs.empty())
    std::ranges::transform(picture.bars, picture.labels_to_guess.begin(), &Bar::label);
}

Captions captions_of_picture(const Report& report, const std::vector<Bar>& bars) {
  const auto is_whole_gpu_time = [](const Bar& bar) {
    return is_bar_timed(bar) && bar.result.measurement()->kernel_time;
  };
  const auto is_kernel_time = [&](const Bar& bar) {
    return is_bar_timed(bar) && on_device(bar.result.job.backend) && !is_whole_gpu_time(bar);
  };
  const auto communicates = [](const Bar& bar) {
    return is_bar_timed(bar) && bar.result.measurement()->communication_time;
  };
  const auto timed = std::ranges::count_if(bars, is_bar_timed);
  const bool has_whole = std::ranges::any_of(bars, is_whole_gpu_time);
  const char* times = !has_whole && std::ranges::any_of(bars, is_kernel_time)
                          ? "Median times of the kernels, without their copies."
                          : "Median times.";
  const Input& input = (bars.empty() ? report.results.front() : bars.front().result).job.input;
  const auto threaded = std::ranges::find_if(
      bars, [](const Bar& bar) { return is_threaded(bar.result.job.backend); });
  return {
      problem_title(report.workload, input.size),
      join_parts({timed > 0 ? times : "", timed > 1 ? "Speed-ups are against the first bar." : ""},
                 " "),
      join_parts({origin_label(report),
                  threaded != bars.end() ? count_of(threaded->result.threads, "thread") : "",
                  has_whole ? "dark is the kernel, and the rest is mostly copies" : "",
                  std::ranges::any_of(bars, communicates) ? on_mpi_bars : "",
                  timed > 0 ? "✓ answer checked" : ""},
                 " · ")};
}

}  // namespace

std::optional<LessonPicture> lesson_picture(const Report& report) {
  const std::optional<LessonText>& text = report.lesson_text;
  if (!text || (!text->diagram && text->bars.empty()) || report.results.empty() ||
      std::ranges::count(report.results, Status::pending, &Result::status) > 0)
    return std::nullopt;
  LessonPicture picture{{}, text->diagram, {}, {}, {}, {}};
  for (const LessonBar& bar : text->bars) {
    std::optional<Result> result = result_of_figure(report, bar.figure);
    if (!result) return std::nullopt;
    picture.bars.push_back({as_it_ran(report, bar.label), std::move(*result), std::nullopt});
  }
  add_bugs(picture, report.workload);
  add_speedups(picture.bars);
  picture.captions = captions_of_picture(report, picture.bars);
  const auto drawn = std::ranges::find_if(report.results, [](const Result& result) {
    return result.status() != Status::wrong && !result.pictures.empty();
  });
  if (drawn != report.results.end()) picture.pictures = drawn->pictures;
  return picture;
}

std::string faulty_kernel_code(const Report& report) {
  for (const std::string& level : report.plan.levels) {
    const Variant* variant = report.workload.find_variant(level, Backend::cuda);
    if (variant != nullptr && !variant->bug.faulty.empty()) return variant->bug.faulty;
  }
  return "";
}

}  // namespace speedlab
