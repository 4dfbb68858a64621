#include "ui/state/lab_words.hpp"

#include <algorithm>

#include "compute/analysis/points.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/table.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

QString as_markdown_code(const std::vector<std::string>& words, const QString& separator) {
  return "`" + qt_lines(words).remove('`').replace('\n', separator) + "`";
}

double earned_for_answers(const Score& score) {
  double sum = 0;
  for (const CaseScore& one : score.cases) sum += one.earned;
  return sum;
}

}  // namespace

QString task_markdown(const Lab& lab, const Workload& workload) {
  const CodeRules& rules = workload.code_rules;
  QString text = lab.task.empty() ? "# " + qt(markdown_text(workload.title)) + "\n\n" +
                                        qt(markdown_text(workload.description))
                                  : qt(lab.task);
  QStringList declarations;
  for (const Backend backend :
       rules.backends.empty() ? std::vector{Backend::serial} : rules.backends)
    declarations << qt(solve_declaration(workload, backend));
  declarations.removeDuplicates();
  text += "\n\n## What to write\n\n```\n" + declarations.join('\n') + "\n```\n\n";
  if (!rules.backends.empty())
    text += "- Hand in " + backends_in_words(rules.backends) + " code.\n";
  if (!rules.forbidden.empty())
    text += "- Do not use " + as_markdown_code(rules.forbidden, "`, `") + ".\n";
  if (!rules.flags.empty())
    text += "- It is compiled with " + as_markdown_code(rules.flags, " ") + ".\n";
  if (rules.late_factor < 1)
    text += QString("- Late work earns %1% of its points.\n").arg(100 * rules.late_factor);
  return text;
}

QString backends_in_words(const std::vector<Backend>& backends) {
  QStringList names;
  for (const Backend backend : backends) names << qt(row_of(backend).in_sentence);
  return names.join(" and ");
}

std::optional<Score> score_of_file(const Report& report, const CodeFile& file) {
  const auto rank = [](const Score& score) {
    return std::pair(earned_for_answers(score), -score.earned);
  };
  std::optional<Score> chosen;
  for (const Result& result : report.results) {
    if (!result.job.runs(file) || result.cases.empty() || result.status() == Status::cancelled)
      continue;
    const Score score = score_of(report, result);
    if (!chosen || rank(score) < rank(*chosen)) chosen = score;
  }
  return chosen;
}

bool leaves_speed_open(const Score& score) {
  return std::ranges::any_of(score.cases,
                             [](const CaseScore& one) { return one.speed_most > 0; }) &&
         std::ranges::none_of(score.cases,
                              [](const CaseScore& one) { return one.speedup.has_value(); });
}

QString case_points(const Score& score, const CaseScore& one) {
  return qt(leaves_speed_open(score) ? points_text(one.earned) + " of " + points_text(one.most)
                                     : points_label(one));
}

QString points_in_all(const Score& score) {
  Score counted = score;
  if (leaves_speed_open(score)) {
    for (const CaseScore& one : score.cases) counted.most -= one.speed_most;
  }
  return qt(points_label(counted)) + (counted.most == 1 ? " point" : " points");
}

}  // namespace speedlab
