#pragma once

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>

#include <map>

#include "compute/analysis/sweep.hpp"
#include "ui/state/file_plan.hpp"
#include "ui/state/open_files.hpp"

namespace speedlab {

/// What a file is to do: its workload, its `solve`, and the size, threads or block of its runs.
/// Those three are the form's, so it tells of an edit and keeps nothing.
class TaskBox : public QWidget {
  Q_OBJECT

 public:
  TaskBox(const Tasks& tasks, QSettings& settings);

  /// Null where only headers or a lab's own files are open.
  void show_task(const OpenFile* file, const CpuInfo& cpu);

  /// Puts a button beside the workload.
  void add_tool(QWidget* tool) { top_->addWidget(tool); }
  /// Puts a row under the settings.
  void add_row(QWidget* row) { layout()->addWidget(row); }
  /// Leaves out the task's words, for a view below that needs their room.
  void set_brief(bool is_brief) { words_->setHidden(is_brief); }

 Q_SIGNALS:
  void workload_chosen(const QString& id);
  void setting_typed(speedlab::Dimension field, const QString& text);
  /// Those that only Compare has: options, runs and the machine.
  void settings_wanted();
  void run_wanted();

 private:
  void describe(const OpenFile& file, const Workload& workload, const CpuInfo& cpu);
  void add_setting(Dimension field, const QString& name, const QString& title);
  void show_setting(Dimension field, const QStringList& presets,
                    const std::optional<std::string>& text, bool applies);
  void check_settings();

  const Tasks& tasks_;
  QSettings& settings_;
  QHBoxLayout* top_ = new QHBoxLayout;
  QComboBox* workloads_;
  QWidget* words_ = new QWidget;
  QLabel* description_;
  QLabel* solve_;
  QWidget* settings_row_ = new QWidget;
  std::map<Dimension, std::pair<QLabel*, QComboBox*>> fields_;
  QLabel* error_;
  std::string workload_;
  CpuInfo cpu_;
};

}  // namespace speedlab
