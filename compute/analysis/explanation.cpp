#include "compute/analysis/explanation.hpp"

#include <algorithm>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/lesson_outcome.hpp"
#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/summary_table.hpp"
#include "compute/analysis/sweep.hpp"

namespace speedlab {
namespace {

Explanation explain_point(const Report& report, const Point& point, bool among_others,
                          const Claims& leading) {
  std::vector<std::string> sentences =
      sentences_of(report, claims_at(report, point, Baselines(report)));
  if (among_others) {
    const std::string place = report.plan.sizes.size() > 1
                                  ? size_label(report.workload, point.input.size)
                                  : options_label(point.input.options);
    for (std::string& sentence : sentences) sentence.insert(0, "At " + place + ": ");
  }
  Explanation explanation = explanation_of(report, leading);
  for (std::string& sentence : sentences)
    (explanation.headline.empty() ? explanation.headline : explanation.lines.emplace_back()) =
        std::move(sentence);
  // A picture has room for the first three lines only.
  std::vector<std::string>& lines = explanation.lines;
  if (const std::string copies = on_shared_memory(report); !copies.empty())
    lines.insert(lines.begin() + std::min<std::ptrdiff_t>(std::ssize(lines), 2), copies);
  return explanation;
}

/// By the times that the lesson's own chart shows.
std::optional<claim::Fastest> claim_of_fastest(const Report& report) {
  std::vector<const Result*> timed = points_of(report).back().results;
  std::erase_if(timed, [](const Result* one) { return !one->measurement(); });
  if (timed.empty()) return std::nullopt;
  const auto has_kernel = [](const Result* one) { return on_device(one->job.backend); };
  if (report.lesson_text->view != View::roofline || std::ranges::none_of(timed, has_kernel))
    return claim::Fastest{fastest_of(timed)};
  return claim::Fastest{
      std::ranges::min(timed, {}, [](const Result* one) { return computing_time(*one); }), true};
}

}  // namespace

Explanation explanation_of(const Report& report, const Claims& claims) {
  Explanation explanation{.lines = sentences_of(report, claims), .warnings = warnings_of(report)};
  if (explanation.lines.empty()) return explanation;
  explanation.headline = explanation.lines.front();
  explanation.lines.erase(explanation.lines.begin());
  return explanation;
}

Explanation explain_page(const Report& report, const Page& page, Claims leading) {
  // The last point speaks for the page, unless an earlier one has a wrong answer.
  const auto failing = std::ranges::find_if(page.points, [](const Point& candidate) {
    return std::ranges::count(candidate.results, Status::wrong, &Result::status) > 0;
  });
  const Point& point = failing != page.points.end() ? *failing : page.points.back();
  // Where a whole sweep of blocks is on the page, its claims are what the bars are there to show.
  if (point.results.size() == report.results.size() && report.plan.blocks.size() > 2 &&
      failing == page.points.end()) {
    for (const Sweep& sweep : sweeps_of(report)) {
      if (sweep.dimension != Dimension::block) continue;
      std::ranges::copy(
          scaling_chart(report, sweep, Baselines(report, Baselines::Kind::by_level)).claims,
          std::back_inserter(leading));
    }
  }
  return explain_point(report, point, page.points.size() > 1, leading);
}

Explanation explain_table(const Report& report) {
  const std::vector<Point> points = points_of(report);
  return explain_point(report, points.back(), points.size() > 1, claims_of_cliffs(report));
}

Explanation with_lesson(const Report& report, Explanation explanation) {
  if (!report.lesson_text) return explanation;
  explanation.question = report.lesson_text->question;
  const LessonOutcome outcome = lesson_outcome(report);
  if (!outcome.disagreement.empty())
    explanation.warnings.insert(explanation.warnings.begin(), outcome.disagreement);
  if (outcome.answer.empty()) return explanation;

  explanation.headline = outcome.answer;
  explanation.lines.clear();
  const auto is_timed = [&](const std::string& level) {
    return !report.workload.find_level(level)->mistake;
  };
  // A lesson that chooses its bars may not show the fastest.
  if (!report.lesson_text->bars.empty()) return explanation;
  const auto fastest = claim_of_fastest(report);
  if (fastest && std::ranges::count_if(report.plan.levels, is_timed) > 1)
    explanation.lines.push_back(sentence_of(report, *fastest));
  return explanation;
}

}  // namespace speedlab
