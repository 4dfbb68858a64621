#pragma once

#include <QAction>
#include <QMenu>
#include <QSettings>

#include "compute/analysis/export_formats.hpp"
#include "ui/charts/chart_export.hpp"
#include "ui/charts/exhibit.hpp"
#include "ui/common/file_dialogs.hpp"
#include "ui/panels/report/report_pane.hpp"

namespace speedlab {

/// The commands that take what is in sight out of the program.
class ExportActions : public QObject {
  Q_OBJECT

 public:
  /// Adds the commands to `menu`, and buttons for the main ones to `pane`.
  ExportActions(const Session& session, std::function<Exhibit()> in_sight, ReportPane& pane,
                QMenu& menu, QSettings& settings);

  /// Call it when what is in sight has changed.
  void enable_commands();

  [[nodiscard]] QAction& save_action() const { return *actions_.front(); }

 Q_SIGNALS:
  void done(const QString& message);

 private:
  void add_chart_commands(QMenu& menu);
  void add_table_commands(QMenu& menu);
  void add_handout_commands(QMenu& menu);
  void add_program_commands(QMenu& menu);
  void copy_chart();
  void save_standalone(ProgramKind kind);
  void export_chart(const ChartFormat& offered, QSize size);
  void export_table(const ExportFormat& offered);
  void save_report();

  /// Asks where to save, as `kind` or as one of the `others`, and shows any error that `write`
  /// throws.
  void save_as(FileKind kind, const std::vector<FileKind>& others,
               const std::function<void(const std::string& path)>& write);

  const Session& session_;
  std::function<Exhibit()> in_sight_;
  ReportPane& pane_;
  QSettings& settings_;
  QList<QAction*> actions_;
};

}  // namespace speedlab
