#include "compute/analysis/lesson_outcome.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/lesson_figures.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

std::string on_missing_figure(const Report& report, const std::string& what) {
  const auto lacking = std::ranges::find(report.results, Status::unavailable, &Result::status);
  if (lacking != report.results.end() && has_ranks(lacking->job.backend))
    return "This lesson needs results from MPI, and this run has none.";
  if (lacking != report.results.end()) {
    return report.machine.opencl.has_gpu() && report.plan.uses(Backend::cuda)
               ? "This lesson needs CUDA, which cannot run on this GPU."
               : "This lesson needs results from a GPU, and this run has none.";
  }
  return fmt::format("This run cannot show what the lesson needs: {}.", what);
}

/// Whether the lesson was written for CUDA, and this run has OpenCL in its place.
bool ran_opencl_twins(const Report& report, const LessonText& text) {
  const auto names_opencl = [](const Expectation& expected) {
    return expected.figure.find(id_of(Backend::opencl)) != std::string::npos;
  };
  return report.plan.uses(Backend::opencl) && !report.plan.uses(Backend::cuda) &&
         report.plan.code.empty() && std::ranges::none_of(text.expectations, names_opencl);
}

std::string first_disagreement(const Report& report) {
  for (const Expectation& expected : report.lesson_text->expectations) {
    const std::optional<LessonFigure> figure = figure_in(report, expected.figure);
    if (!figure) return on_missing_figure(report, expected.says);
    if (figure->value < expected.at_least.value_or(figure->value) ||
        figure->value > expected.at_most.value_or(figure->value)) {
      return fmt::format(
          "This run disagrees with the lesson, which expects {}. Here that figure is {}.",
          expected.says, figure->text);
    }
  }
  return "";
}

/// Braces round anything but a figure's words, as in code, stay as they are.
std::string with_figures(const Report& report, std::string text, std::string& disagreement) {
  for (std::size_t open = text.find('{'); open != std::string::npos;
       open = text.find('{', open + 1)) {
    const std::size_t close =
        text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789:/- ", open + 1);
    if (close == std::string::npos || text[close] != '}' || text[open + 1] < 'a' ||
        text[open + 1] > 'z')
      continue;
    const std::string spelled = text.substr(open + 1, close - open - 1);
    if (const std::optional<LessonFigure> figure = figure_in(report, spelled)) {
      text.replace(open, close - open + 1, figure->text);
    } else if (disagreement.empty()) {
      disagreement = on_missing_figure(report, "the figure “" + spelled + "”");
    }
  }
  return text;
}

}  // namespace

LessonOutcome lesson_outcome(const Report& report) {
  if (!report.lesson_text ||
      std::ranges::count(report.results, Status::pending, &Result::status) > 0)
    return {};
  const LessonText& text = *report.lesson_text;
  // Such a lesson may be from version 1.0, where braces meant nothing.
  if (text.answer.empty() && text.expectations.empty()) return {"", text.explanation, ""};
  const bool ran_twins = ran_opencl_twins(report, text);
  if (ran_twins && runs_on_cpu_device(report))
    return {"", "", "This lesson needs results from a GPU, and this run has none."};
  std::string disagreement = first_disagreement(report);
  LessonOutcome outcome{with_figures(report, text.answer, disagreement),
                        with_figures(report, text.explanation, disagreement), ""};
  if (!disagreement.empty()) return {"", "", disagreement};
  if (ran_twins) {
    outcome.explanation +=
        "\n\nThe lesson is written for CUDA and NVIDIA's GPUs. Here the same kernels ran in "
        "OpenCL, on a GPU whose warps, sectors and banks may be of other sizes.";
  }
  return outcome;
}

std::string as_it_ran(const Report& report, std::string words) {
  if (!report.lesson_text || !ran_opencl_twins(report, *report.lesson_text)) return words;
  const std::string_view cuda = title_of(Backend::cuda);
  for (auto at = words.find(cuda); at != std::string::npos; at = words.find(cuda, at))
    words.replace(at, cuda.size(), title_of(Backend::opencl));
  return words;
}

std::optional<std::pair<std::string, Expectation>> expectation_from(const Report& report) {
  const Point point = points_of(report).back();
  const Claims claims = claims_at(report, point, Baselines(report));
  const auto* won = find_claim<claim::Winner>(claims);
  if (won == nullptr || won->lead.at_least) return std::nullopt;
  constexpr ThreadCount threads = ThreadCount::if_compared;  // Another machine has other cores.
  const std::string loser = contender_name(report, *won->against, threads);
  const std::string figure =
      words_for(report, *won->against) + " / " + words_for(report, *won->winner);
  const double margin = std::max(1.03, std::floor(10 * std::sqrt(won->lead.ratio)) / 10);
  return std::pair(fmt::format("{} wins: {{{}}} faster than {}.",
                               opening_name(report, *won->winner, threads), figure, loser),
                   Expectation{fmt::format("{} to beat {} by {} or more",
                                           contender_name(report, *won->winner, threads), loser,
                                           format_ratio(margin)),
                               figure, margin});
}

}  // namespace speedlab
