// A student's points in HTML, for the page that is handed back and for the teacher's window.
#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/points.hpp"

namespace speedlab {
namespace {

std::string how_points_came(const Mark& mark) {
  const Score& score = mark.score;
  std::string text;
  if (mark.teachers_points) {
    text = "The teacher set these points.";
    if (mark.is_final())
      add_sentence(text, fmt::format("The marking gave {}.", points_label(score)));
  } else if (!score.doubt.empty()) {
    text = "These points are not final. " + score.doubt;
  }
  add_sentence(text, mark.change_doubt);
  if (!mark.is_final()) return text;
  if (score.cases.empty() && score.most > 0) add_sentence(text, "Passing earns 1 point.");
  const auto is_shared = [](const CaseScore& one) {
    return one.earned > 0 && one.earned < 0.99 * one.most;
  };
  if (std::ranges::any_of(score.cases, is_shared) ||
      (score.cases.empty() && score.earned > 0 && score.earned < 0.9 * score.late_factor))
    add_sentence(text, "Each back end earns an equal share of the points for a right answer.");
  if (score.late_factor != 1) {
    add_sentence(text, fmt::format("It was handed in late, so what it earned is multiplied by {}.",
                                   score.late_factor));
  }
  return text;
}

std::string cases_html(const Score& score, std::span<const std::string> hidden_names) {
  std::string html =
      "<table cellspacing=0 cellpadding=4>\n<tr><th align=left>Case</th><th align=left>Answer</th>"
      "<th align=right>Points</th><th align=left>Why</th></tr>\n";
  std::size_t hidden = 0;
  for (const CaseScore& one : score.cases) {
    std::string name = one.name;
    if (one.is_hidden && hidden < hidden_names.size()) name += ": " + hidden_names[hidden++];
    html += fmt::format(
        "<tr><td>{}</td><td class=short>{}</td><td class=short "
        "align=right>{}</td><td>{}</td></tr>\n",
        markup_text(name), id_of(one.end), points_label(one), markup_text(case_remark(one)));
  }
  return html + "</table>\n";
}

}  // namespace

std::string points_heading(const Mark& mark, double most) {
  const std::optional<double> points = mark.points();
  if (!points) return "No points yet";
  return fmt::format("{} of {} point{}{}", points_text(*points), points_text(most),
                     most == 1 ? "" : "s", mark.grade() ? "" : " so far");
}

std::string points_html(const Mark& mark, std::span<const std::string> hidden_names) {
  const std::string how = how_points_came(mark);
  std::string html = how.empty() ? "" : fmt::format("<p>{}</p>\n", markup_text(how));
  if (mark.is_final() && !mark.score.cases.empty()) html += cases_html(mark.score, hidden_names);
  return html;
}

}  // namespace speedlab
