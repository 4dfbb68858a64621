#pragma once

#include <QComboBox>
#include <QLabel>
#include <QPushButton>

#include "compute/session/session.hpp"
#include "ui/panels/code/code_editor.hpp"
#include "ui/panels/code/task_view.hpp"
#include "ui/state/file_plan.hpp"

namespace speedlab {

/// Offers a new file from a starter, which it shows, or a file that the user already has.
class StarterPage : public QWidget {
  Q_OBJECT

 public:
  StarterPage(const Session& session, const Tasks& tasks);

  /// Lists the tasks anew, and turns to `workload` if that is one of them.
  void offer(const QString& workload, bool can_go_back);
  [[nodiscard]] QString workload() const { return workloads_->currentData().toString(); }

 Q_SIGNALS:
  void copy_wanted(const std::string& workload, speedlab::Backend backend, const std::string& text);
  void open_wanted();
  void dismissed();

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  [[nodiscard]] Backend backend() const;
  void show_workload();
  void offer_backends(const std::vector<Backend>& wanted);
  void show_starter();

  const Session& session_;
  const Tasks& tasks_;
  QComboBox* workloads_;
  QComboBox* backends_;
  QLabel* advice_;
  QLabel* task_;
  TaskView* lab_task_ = new TaskView("starter-task");
  QPushButton* create_ = new QPushButton("Create File…");
  QPushButton* back_ = new QPushButton("Back to Your Files");
  CodeEditor* preview_ = new CodeEditor;
};

/// Fills a box with the workloads and the open lab. Each item's data is its id.
void list_tasks(QComboBox& box, const Tasks& tasks);

}  // namespace speedlab
