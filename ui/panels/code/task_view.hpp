#pragma once

#include <QTextBrowser>

#include "compute/model/lab.hpp"

namespace speedlab {

/// A lab's task, and under it what lab.json asks of a file.
class TaskView : public QTextBrowser {
 public:
  explicit TaskView(const QString& name);

  void show_lab(const Lab& lab);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void typeset();

  QString markdown_;
};

}  // namespace speedlab
