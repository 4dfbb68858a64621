#include "ui/window/report_actions.hpp"

#include "compute/formats/report_json.hpp"
#include "ui/charts/report_charts.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/messages.hpp"

namespace speedlab {

ReportActions::ReportActions(ShownReport& shown, ReportPane& pane, const Catalog& catalog,
                             QSettings& settings)
    : shown_(shown), pane_(pane), catalog_(catalog) {
  open_->setShortcut(QKeySequence("Ctrl+O"));
  connect(open_, &QAction::triggered, this, [this, &settings] {
    open_file(ask_file_to_open(&pane_, settings, "Open a report", report_file));
  });

  compare_->setEnabled(false);
  connect(compare_, &QAction::triggered, this, [this, &settings] {
    const QString path = ask_file_to_open(&pane_, settings, "Compare with a report", report_file);
    if (!path.isEmpty()) showing_errors(&pane_, [&] { compare_with(report_in_file(path)); });
  });

  stop_->setEnabled(false);
  connect(&shown, &ShownReport::changed, this, [this] {
    compare_->setEnabled(shown_.report() != nullptr);
    stop_->setEnabled(shown_.earlier() != nullptr);
  });
  connect(stop_, &QAction::triggered, this, [this] { shown_.compare_with(nullptr); });

  keep_->setCheckable(true);
  keep_->setShortcut(QKeySequence("Ctrl+K"));
  keep_->setToolTip("Leave these bars on the chart beside the next run's (Ctrl+K)");
  connect(keep_, &QAction::toggled, &shown, &ShownReport::keep_previous);
}

std::shared_ptr<const Report> ReportActions::report_in_file(const QString& path) {
  auto report = std::make_shared<const Report>(load_report(path.toStdString(), catalog_));
  if (!files_read_.contains(path)) files_read_ << path;
  return report;
}

QAction* ReportActions::make_action(const QString& name, const QString& title) {
  auto* action = new QAction(title, &pane_);
  action->setObjectName(name);
  return action;
}

void ReportActions::open_file(const QString& path) {
  if (!path.isEmpty()) showing_errors(&pane_, [&] { shown_.show(report_in_file(path)); });
}

void ReportActions::compare_with(const std::shared_ptr<const Report>& earlier) {
  if (shown_.report() == nullptr) {
    shown_.show(earlier);
    return;
  }
  shown_.compare_with(earlier);
  pane_.show_view(View::times);
}

}  // namespace speedlab
