#include "ui/state/shown_report.hpp"

#include <algorithm>

#include "ui/charts/report_charts.hpp"

namespace speedlab {

// The recorder connects first, so a run has its entry by the time that these slots hear of it.
ShownReport::ShownReport(RunController& controller, HistoryStore& store, ReportPane& pane)
    : controller_(controller), pane_(pane), recorder_(controller, store) {
  // Drawing takes a core from the run, so results that come in quick succession are drawn together.
  refresh_.setSingleShot(true);
  connect(&refresh_, &QTimer::timeout, this, &ShownReport::draw);
  connect(&controller, &RunController::report_changed, this, [this] {
    if (!following_ || refresh_.isActive()) return;
    refresh_.start(controller_.report().results.size() > 100 ? 1000 : 100);
  });
  connect(&controller, &RunController::started, this, &ShownReport::on_started);
  connect(&controller, &RunController::tracing, this, [this] { tracing_ = true; });
  connect(&controller, &RunController::finished, this, &ShownReport::on_finished);
  connect(&store, &HistoryStore::renamed, this, &ShownReport::on_renamed);
  connect(&store, &HistoryStore::removed, this, [this](const std::string& id) {
    if (id == id_) id_.clear();
  });
  // Queued, because the pane may ask while the controller is still announcing a run's end.
  connect(&pane, &ReportPane::trace_wanted, &controller, &RunController::trace,
          Qt::QueuedConnection);
}

void ShownReport::show(std::shared_ptr<const Report> report, const std::string& id) {
  if (!id.empty() && id == id_ && controller_.is_running()) return;
  if (earlier_was_kept_ && (id.empty() || id != id_)) compare_with(nullptr);
  if (!controller_.is_running()) recorder_.adopt(*report, id);
  following_ = !controller_.is_running() || (!id.empty() && id == recorder_.id());
  report_ = std::move(report);
  id_ = id;
  draw_another();
  pane_.request_missing_trace();
  if (!following_ && !tracing_) Q_EMIT noted("The run goes on in the history");
}

void ShownReport::ask(const LessonText& lesson_text) {
  refresh_.stop();
  report_.reset();
  id_.clear();
  pane_.show_question(lesson_text);
  compare_with(nullptr);
  Q_EMIT cleared();
}

void ShownReport::compare_with(std::shared_ptr<const Report> earlier) {
  earlier_was_kept_ = false;
  Q_EMIT comparing(earlier != nullptr);
  pane_.set_earlier(std::move(earlier));
}

void ShownReport::keep_previous(bool keep) {
  keep_previous_ = keep;
  if (!keep && earlier_was_kept_) compare_with(nullptr);
}

void ShownReport::on_started() {
  const std::shared_ptr<const Report> previous = report_;
  following_ = true;
  id_ = recorder_.id();
  draw_another();
  // A run that was cancelled before its first bar does not push out the bars that were kept.
  const auto has_bar = [](const Result& result) { return result.measurement || result.overrun; };
  if (keep_previous_ && previous && std::ranges::any_of(previous->results, has_bar)) {
    compare_with(previous);
    earlier_was_kept_ = true;
  }
}

void ShownReport::on_finished(bool cancelled) {
  const bool traced_shown_report = std::exchange(tracing_, false) && following_;
  if (!std::exchange(following_, true)) recorder_.adopt(*report_, id_);
  draw();
  // Asking again for a trace that has just failed would never end.
  if (!cancelled && !traced_shown_report) pane_.request_missing_trace();
}

void ShownReport::on_renamed(const std::string& id, const std::string& name) {
  if (id != id_ || name == report_->name) return;
  auto renamed = std::make_shared<Report>(*report_);
  renamed->name = name;
  report_ = std::move(renamed);
  if (!controller_.is_running()) recorder_.adopt(*report_, id_);
  draw();
}

void ShownReport::draw() {
  refresh_.stop();
  if (following_) report_ = recorder_.snapshot();
  pane_.show_report(report_);
}

void ShownReport::draw_another() {
  draw();
  if (pane_.view() == View::times) pane_.show_view(natural_view(*report_));
  Q_EMIT shown(id_);
}

}  // namespace speedlab
