#include "ui/window/check_actions.hpp"

#include <QToolButton>

#include "compute/formats/code_text.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/common/messages.hpp"

namespace speedlab {

CheckActions::CheckActions(RunController& controller, OpenFiles& files, PlanForm& form,
                           CodePages& pages, QSettings& settings, std::function<bool()> prepare)
    : controller_(controller),
      files_(files),
      form_(form),
      pages_(pages),
      prepare_(std::move(prepare)),
      action_(new QAction(&pages)),
      run_(controller.session()) {
  action_->setObjectName("check-code");
  action_->setShortcut(Qt::Key_F7);
  action_->setToolTip("Find this file's faulty and slow lines; it needs no GPU (F7)");
  auto* button = new QToolButton;
  button->setDefaultAction(action_);
  pages.setCornerWidget(button);
  connect(action_, &QAction::triggered, this,
          [this] { showing_errors(&pages_, [this] { check_or_cancel(); }); });
  connect(&run_, &CheckRun::finished, this,
          [this](const CodeFile& file, const CheckReport& report) {
            pages_.show_check(path_, file, report);
            show_state();
          });
  // A check would take a core from the run.
  connect(&controller, &RunController::started, this, [this] { run_.cancel(); });
  connect(&controller, &RunController::started, this, &CheckActions::show_state);
  connect(&controller, &RunController::finished, this, &CheckActions::show_state);
  connect(&pages, &QTabWidget::currentChanged, this, &CheckActions::show_state);
  connect(&pages, &CodePages::picture_wanted, this, [this, &settings](const Chart& chart) {
    const QString path = ask_file_to_save(&pages_, settings, "check", {"PNG picture", "png"},
                                          {{"SVG drawing", "svg"}, {"PDF document", "pdf"}});
    if (path.isEmpty()) return;
    showing_errors(&pages_, [&] {
      save_chart(chart, default_export_size, Theme::matching(pages_.palette()), path.toStdString());
    });
  });
  show_state();
}

void CheckActions::add_to(QMenu& menu) { menu.addAction(action_); }

void CheckActions::show_state() {
  action_->setText(run_.is_running() ? "Cancel the Chec&k" : "Chec&k");
  action_->setEnabled(!controller_.is_running());
  pages_.cornerWidget()->setVisible(run_.is_running() || !pages_.current_file().isEmpty());
}

void CheckActions::check_or_cancel() {
  if (run_.is_running()) {
    run_.cancel();
    return;
  }
  const OpenFile* open = pages_.isVisible() ? files_.find(pages_.current_file()) : nullptr;
  if (open == nullptr || !language_of(open->name().toStdString()))
    throw InputError("Check takes the .cu, .cpp or .c file that is on show in the Code tab.");
  path_ = open->path;
  if (!prepare_()) return;
  CheckRequest request{load_code_file(path_.toStdString())};
  request.file.flags = parse_flags(files_.flags().toStdString());
  const std::string& source = request.file.source;
  if (names_function(source, "solve") || !names_function(source, "main")) {
    const std::optional<Plan> plan = form_.submit();
    if (!plan) return;
    request.plan = *plan;
  }
  run_.start(request);
  pages_.show_checking(path_);
  show_state();
}

}  // namespace speedlab
