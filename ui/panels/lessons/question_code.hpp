#pragma once

#include <QTabBar>

#include "compute/model/lesson.hpp"
#include "compute/workloads/sources.hpp"
#include "ui/panels/code/code_editor.hpp"

namespace speedlab {

/// The files that a lesson asks about, one on each tab. Nothing here gives the answer away: the
/// comments are left out, and a mistake stands without its name and without the right code.
/// A lesson's own files are shown as they are, so that a reader sees all that Run would run.
class QuestionCode : public QWidget {
 public:
  QuestionCode(const WorkloadCode& workload, const Lesson& lesson);

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  std::vector<Source> sources_;
  std::vector<QString> own_texts_;  ///< On the tabs after those of the sources.
  CodeEditor* editor_ = new CodeEditor;
};

}  // namespace speedlab
