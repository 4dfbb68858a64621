#pragma once

#include <QMainWindow>
#include <QSettings>

#include "ui/panels/form/plan_form.hpp"
#include "ui/panels/report/report_pane.hpp"
#include "ui/state/history_store.hpp"
#include "ui/state/open_files.hpp"
#include "ui/state/run_controller.hpp"
#include "ui/state/shown_report.hpp"
#include "ui/window/place_bar.hpp"

namespace speedlab {

/// What the window's places share.
struct WindowParts {
  QMainWindow& window;
  QSettings& settings;
  RunController& controller;
  HistoryStore& store;
  ShownReport& shown;
  OpenFiles& files;
  PlanForm& form;
  ReportPane& pane;
  PlaceBar& places;
  /// Runs the form's plan, with the ticked files or without any.
  std::function<void(bool with_files)> run;
};

}  // namespace speedlab
