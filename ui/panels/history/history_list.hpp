#pragma once

#include <QMenu>
#include <QTreeView>

#include "ui/state/history_model.hpp"
#include "ui/state/shown_report.hpp"

namespace speedlab {

/// The list of earlier runs, and the commands for the selected one. Selecting a run does not show
/// it, so that one run can be shown and another chosen to compare with it.
class HistoryList : public QTreeView {
  Q_OBJECT

 public:
  /// It marks and selects the run that is on show. Both must outlive the list.
  HistoryList(HistoryStore& store, const ShownReport& shown);

  void set_running(bool running);

 Q_SIGNALS:
  void show_wanted(const std::string& id);
  void comparison_wanted(const std::string& id);
  void rerun_wanted(const std::string& id);

 protected:
  void contextMenuEvent(QContextMenuEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  QAction* add_command(const QString& name, const QString& title,
                       const std::function<void(const std::string& id)>& command);
  void mark_shown(const std::string& id);
  void enable_commands();
  void confirm_removal(const std::string& id);

  HistoryStore& store_;
  HistoryModel model_;
  QAction* show_ = nullptr;
  QAction* rerun_ = nullptr;
  bool running_ = false;
};

}  // namespace speedlab
