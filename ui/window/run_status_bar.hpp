#pragma once

#include <QElapsedTimer>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>

#include "ui/state/run_controller.hpp"

namespace speedlab {

/// The window's bottom line: what is running and how far it is, or else the machine.
class RunStatusBar : public QStatusBar {
 public:
  explicit RunStatusBar(const RunController& controller);

 private:
  void show_machine(const Machine& machine);

  QLabel* machine_;
  QProgressBar* progress_ = new QProgressBar;
  QElapsedTimer clock_;
};

}  // namespace speedlab
