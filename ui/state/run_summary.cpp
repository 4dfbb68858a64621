#include "ui/state/run_summary.hpp"

#include <QLocale>

#include <algorithm>

#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// "Prime count, 10 million", or "Prime count, by threads".
QString subject_of_run(const Report& report) {
  const Plan& plan = report.plan;
  QStringList lists;
  if (plan.sizes.size() > 1) lists << "size";
  if (plan.threads.size() > 1) lists << "threads";
  if (plan.blocks.size() > 1) lists << "block";
  for (const auto& [option, values] : plan.options) {
    if (values.size() > 1) lists << qt(option);
  }
  QStringList parts{qt(report.workload.title)};
  if (!lists.isEmpty()) parts << "by " + lists.join(" and ");
  if (plan.sizes.size() == 1) parts << qt(format_count(plan.sizes.front()));
  return parts.join(", ");
}

}  // namespace

RunSummary summarise_run(const Report& report) {
  constexpr qsizetype longest_name = 200;  // A file may hold a name of any length.
  const auto count = [&](Status status) {
    return std::ranges::count(report.results, status, &Result::status);
  };
  const QString subject = subject_of_run(report);
  const QString name = qt(report.name).simplified().left(longest_name);

  RunSummary summary;
  summary.name = report.name;
  summary.title = name.isEmpty() ? subject : name;
  summary.began = QDateTime::fromString(qt(report.date), Qt::ISODate).toLocalTime();
  summary.unfinished = count(Status::cancelled) + count(Status::pending) > 0;
  QStringList lines{name, subject, QLocale::c().toString(summary.began, u"d MMM yyyy, HH:mm:ss"),
                    qt(origin_label(report)),
                    qt(group_digits(count(Status::passed)) + " of " +
                       count_of(std::ssize(report.results), "result") + " passed" +
                       (summary.unfinished ? "; unfinished" : ""))};
  lines.removeAll(QString());
  summary.details = lines.join('\n');
  return summary;
}

QString short_date(const QDateTime& moment) {
  const QDate today = QDate::currentDate();
  if (moment.date() == today) return QLocale::c().toString(moment, u"HH:mm");
  return QLocale::c().toString(moment, moment.date().year() == today.year() ? u"d MMM" : u"yyyy");
}

}  // namespace speedlab
