#pragma once

#include "compute/model/code_file.hpp"
#include "ui/panels/code/code_editor.hpp"
#include "ui/panels/code/task_view.hpp"

namespace speedlab {

/// A lab's task and any reference, where a built-in workload has its variants.
class LabPage : public QWidget {
  Q_OBJECT

 public:
  LabPage();
  void show_lab(const Lab& lab);

 Q_SIGNALS:
  void starter_wanted(speedlab::Backend backend);

 private:
  TaskView* task_ = new TaskView("lab-task");
  CodeEditor* reference_ = new CodeEditor;
};

}  // namespace speedlab
