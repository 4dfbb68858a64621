#include "ui/panels/report/report_pane.hpp"

#include <QVBoxLayout>

#include <algorithm>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/lesson_outcome.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/measure/runner.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/charts/welcome_plot.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/state/file_plan.hpp"

namespace speedlab {

ReportPane::ReportPane(ShownReport& shown, const Session& session)
    : QSplitter(Qt::Vertical),
      shown_(shown),
      catalog_(session.catalog()),
      code_(new CodeTab(session)) {
  auto* corner = new QWidget;
  auto* switches = new QHBoxLayout(corner);
  switches->setContentsMargins(0, 0, 0, 2);
  for (QToolButton* button : {log_axis_, kernels_}) {
    button->setAutoRaise(true);
    switches->addWidget(button);
  }
  (new QHBoxLayout(tools_))->setContentsMargins(0, 0, 0, 0);
  tabs_->setCornerWidget(corner);
  // The Code tab would like more, but a page beside the pane must not widen the window.
  tabs_->setMinimumWidth(60 * fontMetrics().averageCharWidth());
  tabs_->setObjectName("views");
  tabs_->setAccessibleName("Views");
  for (const char* title : {"Times", "Scaling", "Timeline", "Table", "Data", "Code", "Roofline"}) {
    const auto view = static_cast<View>(tabs_->count());
    QWidget* page = code_;
    if (view != View::code) page = new ChartTab(view, title);
    tabs_->setTabToolTip(tabs_->addTab(page, title), keys_of(view).toString());
    if (view == View::code) continue;
    connect(&tab(view), &ChartTab::chosen, this, [this] {
      show_findings();
      request_missing_trace();
    });
  }
  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          &ReportPane::follow_table);
  connect(table_, &QAbstractItemView::doubleClicked, this, [this](const QModelIndex& row) {
    const Report& report = *shown_.report();
    const Job& job = report.results.at(row.row()).job;
    if (report.plan.lab || !job.code.empty()) Q_EMIT job_wanted(job);
  });
  connect(tabs_, &QTabWidget::currentChanged, this, [this] {
    refresh_tab();
    follow_table();
    request_missing_trace();
    Q_EMIT view_changed();
  });

  connect(code_, &CodeTab::room_wanted, this, &ReportPane::fit_details);
  auto* details_layout = new QHBoxLayout(details_);
  details_layout->setContentsMargins(0, 0, 0, 0);
  details_layout->addWidget(notes_, 1);
  details_layout->addWidget(fault_, 0, Qt::AlignTop);

  fault_->setObjectName("show-fault");
  connect(fault_, &QPushButton::clicked, this, [this] { Q_EMIT job_wanted(first_fault()->job); });

  auto* top = new QWidget;
  auto* top_layout = new QVBoxLayout(top);
  top_layout->setContentsMargins(0, 0, 0, 0);
  top_layout->addWidget(tabs_, 1);
  top_layout->addWidget(details_);
  addWidget(top);
  addWidget(table_);
  setChildrenCollapsible(false);
  setSizes({7400, 2600});
  fit_details();
  offer_switches();
  connect(&shown, &ShownReport::changed, this, &ReportPane::follow_report);
}

ChartTab& ReportPane::tab(View view) const {
  return *qobject_cast<ChartTab*>(
      tabs_->widget(static_cast<int>(view == View::code ? View::times : view)));
}

const Result* ReportPane::first_fault() const {
  if (!shown_.report()) return nullptr;
  const Report& report = *shown_.report();
  const auto found = std::ranges::find_if(report.results, [&](const Result& result) {
    return (report.plan.lab || !result.job.code.empty()) && result.job.attempt == 0 &&
           (result.status() == Status::wrong || result.status() == Status::failed);
  });
  return found == report.results.end() ? nullptr : &*found;
}

void ReportPane::fit_details() {
  const bool has_room = shown_.report() && !code_->wants_room();
  details_->setVisible(has_room);
  table_->setVisible(has_room && table_wanted_);
}

void ReportPane::show_table(bool shown) {
  table_wanted_ = shown;
  fit_details();
}

void ReportPane::add_switches(QAction& log_axis, QAction& kernels_alone) {
  for (const auto& [button, action] :
       {std::pair{log_axis_, &log_axis}, std::pair{kernels_, &kernels_alone}}) {
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "-button");
    button->setAccessibleName(action->iconText());
  }
}

void ReportPane::offer_switches() {
  const bool shows_bars = shown_.report() && view() == View::times;
  log_axis_->setVisible(shows_bars);
  kernels_->setVisible(shows_bars && has_kernel_times(*shown_.report()));
}

void ReportPane::offer_fault() {
  const Result* fault = first_fault();
  fault_->setVisible(fault != nullptr);
  if (fault == nullptr) return;
  const QString name = fault->job.code.empty() ? "reference.cpp" : qt(fault->job.code);
  fault_->setText(
      QString("Show why %1 did not pass")
          .arg(fontMetrics().elidedText(name, Qt::ElideMiddle, 300).replace('&', "&&")));
}

void ReportPane::follow_table() {
  const QModelIndexList rows = table_->selectionModel()->selectedRows();
  const std::shared_ptr<const Report>& report = shown_.report();
  if (!report || rows.isEmpty()) return;
  if (view() == View::timeline) tab(View::timeline).choose_result(rows.back().row());
  if (view() != View::code) return;
  std::vector<Job> jobs;
  for (const QModelIndex& row : rows) jobs.push_back(report->results.at(row.row()).job);
  if (report->plan.lab || !jobs.back().code.empty()) return;
  code_->show_plan(report->plan, report->workload.title, jobs);
}

void ReportPane::follow_report(ShownReport::Change change) {
  const std::shared_ptr<const Report>& report = shown_.report();
  const bool replaced = change == ShownReport::Change::replaced;
  fit_details();
  code_->keep_mistakes_secret(shown_.question().has_value());
  offer_fault();
  if (!report) {
    offer_switches();
    if (replaced) show_question(shown_.question().value());
    return;
  }
  table_->show_report(report);
  if (replaced) code_->show_plan(report->plan, report->workload.title);
  refresh_tab();
  if (replaced && view() == View::times) show_view(natural_view(*report));
  request_missing_trace();
}

void ReportPane::show_question(const LessonText& lesson_text) {
  if (!form_plan_.workload.empty())
    code_->show_plan(form_plan_, workload_of(form_plan_, catalog_).title);
  table_->clearSelection();
  for (const View view :
       {View::times, View::scaling, View::timeline, View::table, View::roofline}) {
    tab(view).show_chart(plot_message(
        {lesson_text.question.empty() ? lesson_text.title : lesson_text.question, "", ""},
        {"What is your guess? Present shows the results one at a time."}));
  }
  show_view(lesson_text.view);
  Q_EMIT redrawn();
}

void ReportPane::show_plan(const Plan& plan, const Machine& machine) {
  const Workload workload = workload_of(plan, catalog_);
  // The form checks itself anew when it hears of the machine, which must not displace a report's
  // code.
  if (std::exchange(form_plan_, plan) != plan) code_->show_plan(plan, workload.title);
  if (shown_.report() || lacks_a_file(plan)) return;
  // One size is enough to show, and a long plan would be expanded at every key.
  Plan first = plan;
  first.sizes.resize(1);
  tab(View::data)
      .show_report(std::make_shared<const Report>(begin_report(workload, first, machine)), {});
}

void ReportPane::show_welcome(const Machine& machine) {
  if (shown_.report() || shown_.question()) return;
  tab(View::times).show_chart(plot_welcome(machine));
}

void ReportPane::set_time_axis(TimeAxis axis) {
  axis_ = axis;
  refresh_tab();
}

void ReportPane::show_kernels_alone(bool alone) {
  kernels_alone_ = alone;
  refresh_tab();
}

/// Only the open tab is kept up to date: drawing takes a core from the run.
void ReportPane::refresh_tab() {
  offer_switches();
  if (!shown_.report()) return;
  tab(view()).show_report(shown_.report(), {axis_, shown_.earlier(), kernels_alone_});
  show_findings();
}

void ReportPane::request_missing_trace() {
  const bool is_open = shown_.report() && view() == View::timeline;
  shown_.want_trace(is_open ? tab(View::timeline).shown_result() : std::nullopt);
}

void ReportPane::show_findings() {
  const std::shared_ptr<const Report>& report = shown_.report();
  if (!report) return;
  const Explanation& explanation = explained().explanation;
  std::vector<std::string> lines = explanation.lines;
  if (view() == View::code) lines.insert(lines.begin(), explanation.headline);
  std::vector<std::string> vital = warnings_of(*report);
  const LessonOutcome outcome = lesson_outcome(*report);
  vital.push_back(outcome.explanation.empty() ? outcome.disagreement
                                              : "Why: " + outcome.explanation);
  notes_->show_notes(std::move(lines), std::move(vital));
  Q_EMIT redrawn();
}

}  // namespace speedlab
