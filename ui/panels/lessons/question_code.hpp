#pragma once

#include <QTabBar>

#include "compute/model/lesson.hpp"
#include "compute/workloads/sources.hpp"
#include "ui/panels/code/code_editor.hpp"

namespace speedlab {

/// The files that a lesson asks about, one on each tab. Nothing here gives the answer away: the
/// comments are left out, and a mistake stands without its name and without the right code.
class QuestionCode : public QWidget {
 public:
  QuestionCode(const WorkloadCode& workload, const Lesson& lesson);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  std::vector<Source> sources_;
  CodeEditor* editor_ = new CodeEditor;
};

}  // namespace speedlab
