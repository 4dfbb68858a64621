#pragma once

#include <QPushButton>

#include "ui/state/run_controller.hpp"

namespace speedlab {

/// Run, in the accent colour. It reads Cancel while anything runs.
class RunButton : public QPushButton {
 public:
  explicit RunButton(const RunController& controller);

 protected:
  void paintEvent(QPaintEvent* event) override;
};

}  // namespace speedlab
