#include "ui/window/compare_place.hpp"

namespace speedlab {

ComparePlace::ComparePlace(const WindowParts& parts, RunOnField& run_on, HistoryList& history,
                           QAction& keep_previous, LessonActions& lessons)
    : parts_(parts), side_(new SidePanel(&parts.form, &run_on, keep_previous, &history)) {
  auto* layout = new QHBoxLayout;
  layout->setContentsMargins(0, 4, 10, 0);
  layout->setSpacing(2);
  layout->addWidget(side_);
  auto* right = new QVBoxLayout;
  right->addWidget(&lessons.banner());
  right->addWidget(&parts.pane, 1);
  layout->addLayout(right, 1);
  parts.places.layout_of(WindowPlace::compare).addLayout(layout);
  side_->restoreState(parts.settings.value("window/side").toByteArray());

  RunController& controller = parts.controller;
  connect(side_->run_button(), &QPushButton::clicked, this,
          [&] { controller.is_running() ? controller.cancel() : parts_.run(true); });
  const auto show_running = [&] {
    side_->run_button()->setText(controller.is_running() ? "Cancel" : "Run");
    side_->run_button()->setToolTip(controller.is_running() ? "Esc" : "F5");
  };
  connect(&controller, &RunController::started, this, show_running);
  connect(&controller, &RunController::tracing, this, show_running);
  connect(&controller, &RunController::finished, this, show_running);
  connect(&parts.pane.code(), &CodeTab::room_wanted, side_, &QWidget::setHidden);
  show_running();
}

void ComparePlace::remember() const { parts_.settings.setValue("window/side", side_->saveState()); }

}  // namespace speedlab
