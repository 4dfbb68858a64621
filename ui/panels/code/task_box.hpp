#pragma once

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "ui/state/file_plan.hpp"
#include "ui/state/open_files.hpp"

namespace speedlab {

/// What a file is to do: its workload, which can be changed here, its `solve`, and how it is run.
class TaskBox : public QWidget {
  Q_OBJECT

 public:
  TaskBox(const Tasks& tasks, QSettings& settings);

  /// Null where only headers or a lab's own files are open.
  void show_task(const OpenFile* file, const CpuInfo& cpu);

  /// Puts a button beside the workload.
  void add_tool(QWidget* tool) { top_->addWidget(tool); }

 Q_SIGNALS:
  void workload_chosen(const QString& id);
  void settings_wanted();

 private:
  void describe(const OpenFile& file, const Workload& workload, const CpuInfo& cpu);

  const Tasks& tasks_;
  QSettings& settings_;
  QHBoxLayout* top_ = new QHBoxLayout;
  QComboBox* workloads_;
  QLabel* description_;
  QLabel* solve_;
  QLabel* setting_;
  QToolButton* change_ = new QToolButton;
};

}  // namespace speedlab
