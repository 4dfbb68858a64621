#include "ui/state/shown_report.hpp"

#include <algorithm>
#include <utility>

#include "compute/base/errors.hpp"

namespace speedlab {

ShownReport::ShownReport(RunController& controller, HistoryStore& store)
    : controller_(controller), store_(store), autosave_(store) {
  overdue_.setSingleShot(true);
  connect(&overdue_, &QTimer::timeout, this, &ShownReport::catch_up);
  connect(&controller, &RunController::started, this, &ShownReport::on_started);
  connect(&controller, &RunController::report_changed, this, &ShownReport::on_result);
  connect(&controller, &RunController::tracing, this, [this](const RunHold& hold) {
    task_ = Task::tracing;
    release_when_idle(hold);
  });
  connect(&controller, &RunController::traced, this, &ShownReport::on_traced);
  connect(&controller, &RunController::finished, this, &ShownReport::on_finished);
  connect(&store, &HistoryStore::renamed, this, &ShownReport::on_renamed);
  connect(&store, &HistoryStore::removed, this, [this](const std::string& id) {
    if (id == id_) id_.clear();
  });
}

void ShownReport::show(std::shared_ptr<const Report> report, const std::string& id) {
  const bool is_on_show = !id.empty() && id == id_;
  if (is_on_show && controller_.is_running()) return;
  if (task_ == Task::tracing) controller_.cancel();
  if (!is_on_show && std::exchange(earlier_was_kept_, false)) earlier_.reset();
  const bool is_the_run = controller_.is_running() && !id.empty() && id == autosave_.id();
  task_ = is_the_run ? Task::measuring : Task::none;
  report_ = is_the_run ? autosave_.save(controller_.report()) : std::move(report);
  id_ = id;
  question_.reset();
  wanted_trace_.reset();
  Q_EMIT changed(Change::replaced);
  if (controller_.is_running() && !is_the_run) Q_EMIT noted("The run goes on in the history");
}

void ShownReport::ask(const LessonText& lesson_text) {
  controller_.cancel();
  report_.reset();
  id_.clear();
  earlier_.reset();
  earlier_was_kept_ = false;
  wanted_trace_.reset();
  question_ = lesson_text;
  Q_EMIT changed(Change::replaced);
}

void ShownReport::compare_with(std::shared_ptr<const Report> earlier) {
  earlier_was_kept_ = false;
  earlier_ = std::move(earlier);
  Q_EMIT changed(Change::revised);
}

void ShownReport::keep_previous(bool keep) {
  keep_previous_ = keep;
  if (!keep && earlier_was_kept_) compare_with(nullptr);
}

void ShownReport::want_trace(std::optional<std::size_t> result_index) {
  wanted_trace_ = result_index;
  // From the event loop, so that nothing starts while an end is still being announced.
  if (wanted_trace_) QTimer::singleShot(0, this, &ShownReport::start_wanted_trace);
}

void ShownReport::start_wanted_trace() {
  if (!wanted_trace_ || controller_.is_running()) return;
  const std::size_t index = *std::exchange(wanted_trace_, std::nullopt);
  if (!report_->results.at(index).trace) controller_.trace(*report_, index);
}

void ShownReport::on_started(const RunHold& hold) {
  // A run that was cancelled before its first bar does not push out the bars that were kept.
  const auto has_bar = [](const Result& result) {
    return result.measurement() || result.overrun();
  };
  if (keep_previous_ && report_ && std::ranges::any_of(report_->results, has_bar)) {
    earlier_ = report_;
    earlier_was_kept_ = true;
  }
  autosave_.begin();
  task_ = Task::measuring;
  report_ = autosave_.save(controller_.report());
  id_ = autosave_.id();
  question_.reset();
  wanted_trace_.reset();
  next_catch_up_ = {};
  Q_EMIT changed(Change::replaced);
  release_when_idle(hold);
}

void ShownReport::on_result(const RunHold& hold) {
  if (next_catch_up_.hasExpired()) {
    catch_up();
    release_when_idle(hold);
  } else if (!overdue_.isActive()) {
    // It waits for a later result's turn, unless that job proves too long to be disturbed by it.
    overdue_.start(1000 + static_cast<int>(next_catch_up_.remainingTime()));
  }
}

void ShownReport::catch_up() {
  overdue_.stop();
  std::shared_ptr<const Report> run = autosave_.save(controller_.report());
  // Quick results are drawn together, and the more so the longer a drawing takes.
  next_catch_up_.setRemainingTime(std::min<qint64>(200 + 2 * std::ssize(run->results), 3000));
  if (task_ != Task::measuring) return;
  report_ = std::move(run);
  Q_EMIT changed(Change::revised);
}

void ShownReport::release_when_idle(const RunHold& hold) {
  // Widgets paint before a timer fires, and in one more frame the display server has the picture.
  constexpr int frame_ms = 17;
  store_.after_writes([this, hold] { QTimer::singleShot(frame_ms, this, [hold] {}); });
}

void ShownReport::on_traced(std::size_t result_index, const Trace& trace) {
  auto traced = std::make_shared<Report>(*report_);
  traced->results.at(result_index).trace = trace;
  try {
    if (!id_.empty()) traced->name = store_.load(id_)->name;
  } catch (const InputError&) {
    id_.clear();  // Another window has deleted the run, and a save must not bring it back.
  }
  report_ = std::move(traced);
  if (!id_.empty()) store_.save(id_, report_);
  Q_EMIT changed(Change::revised);
}

void ShownReport::on_finished(bool cancelled) {
  if (task_ != Task::tracing) catch_up();
  task_ = Task::none;
  want_trace(cancelled ? std::nullopt : wanted_trace_);
}

void ShownReport::on_renamed(const std::string& id, const std::string& name) {
  if (id != id_ || name == report_->name) return;
  auto renamed = std::make_shared<Report>(*report_);
  renamed->name = name;
  report_ = std::move(renamed);
  Q_EMIT changed(Change::revised);
}

}  // namespace speedlab
