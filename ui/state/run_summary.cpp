#include "ui/state/run_summary.hpp"

#include <QLocale>

#include <algorithm>

#include "compute/analysis/claims.hpp"
#include "compute/analysis/device.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/speedup.hpp"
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
  if (plan.ranks.size() > 1) lists << "ranks";
  if (plan.blocks.size() > 1) lists << "block";
  for (const auto& [option, values] : plan.options) {
    if (values.size() > 1) lists << qt(option);
  }
  QStringList parts{qt(report.workload.title)};
  if (!lists.isEmpty()) parts << "by " + lists.join(" and ");
  if (plan.sizes.size() == 1) parts << qt(format_count(plan.sizes.front()));
  return parts.join(", ");
}

/// "solve.cpp, attempt 3", counting on from the earlier attempts that the run holds.
QString numbered_file(const Plan& plan, const CodeFile& file) {
  int earlier = 0;
  for (const CodeFile& other : plan.code) {
    if (other.name == file.name) earlier = std::max(earlier, other.attempt);
  }
  return qt(file.name) + (earlier == 0 ? "" : QString(", attempt %1").arg(earlier + 1));
}

/// "Tuned · 8 threads · block 256".
QString set_up_of_run(const Report& report) {
  const Plan& plan = report.plan;
  QStringList parts;
  for (const CodeFile& file : plan.code) {
    if (file.attempt == 0) parts << numbered_file(plan, file);
  }
  QStringList levels;
  for (const std::string& level : plan.levels) {
    if (level != code_level) levels << qt(level_title(report.workload, level));
  }
  if (plan.code.empty() || levels.size() > 1) parts << levels.join(", ");
  if (plan.threads.size() == 1 && plan.uses(Backend::openmp))
    parts << qt(count_of(plan.threads.front(), "thread"));
  if (plan.ranks.size() == 1 && plan.uses(Backend::mpi))
    parts << qt(count_of(plan.ranks.front(), "rank"));
  if (plan.blocks.size() == 1 && has_device(report))
    parts << "block " + qt(plan.blocks.front().text("×"));
  const Options options = fixed_options(plan);
  for (const OptionSpec& option : report.workload.options) {
    const auto chosen = options.find(option.id);
    if (chosen != options.end() && chosen->second != option.initial)
      parts << qt(option.id + " " + chosen->second);
  }
  if (!report.machine.host.empty()) parts << qt(report.machine.host);
  return parts.join(" · ");
}

/// "✓ 12.3 ms: tuned serial": a fault, or else the fastest result on the largest input. Where
/// the user's own files ran, it tells of those alone.
QString outcome_of_run(const Report& report) {
  const Result* fastest = nullptr;
  const Result* untimed = nullptr;
  for (const Result& result : report.results) {
    if (result.job.attempt > 0 || result.job.code.empty() != report.plan.code.empty()) continue;
    if (result.status() == Status::wrong || result.status() == Status::failed)
      return "✗ " + qt(status_label(result) + ": " + contender_name(report, result));
    if (!result.measurement()) {
      if (untimed == nullptr) untimed = &result;
    } else if (fastest == nullptr || fastest->job.input < result.job.input ||
               (fastest->job.input == result.job.input &&
                median_time(result) < median_time(*fastest))) {
      fastest = &result;
    }
  }
  if (fastest == nullptr) return untimed == nullptr ? "" : qt(status_label(*untimed));
  return "✓ " +
         qt(format_duration(median_time(*fastest)) + ": " + contender_name(report, *fastest));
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
  summary.set_up = set_up_of_run(report);
  summary.outcome = outcome_of_run(report);
  QStringList lines{name,
                    subject,
                    summary.set_up,
                    summary.outcome,
                    QLocale::c().toString(summary.began, u"d MMM yyyy, HH:mm:ss"),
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
