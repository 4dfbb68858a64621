#pragma once

#include <QAction>
#include <QSettings>

#include "ui/panels/report/report_pane.hpp"
#include "ui/state/shown_report.hpp"

namespace speedlab {

/// The commands that bring a report in, to show it or to compare with it.
class ReportActions : public QObject {
 public:
  ReportActions(ShownReport& shown, ReportPane& pane, const Catalog& catalog, QSettings& settings);

  [[nodiscard]] QAction& open() const { return *open_; }
  [[nodiscard]] QAction& keep_previous() const { return *keep_; }
  [[nodiscard]] QList<QAction*> comparisons() const { return {compare_, stop_, keep_}; }
  [[nodiscard]] const QStringList& files_read() const { return files_read_; }

  /// Shows the report in a file, or why it cannot be read.
  void open_file(const QString& path);

  /// Turns to the bars, where a comparison shows. With nothing on show, it shows `earlier` itself.
  void compare_with(const std::shared_ptr<const Report>& earlier);

 private:
  [[nodiscard]] std::shared_ptr<const Report> report_in_file(const QString& path);
  QAction* make_action(const QString& name, const QString& title);

  ShownReport& shown_;
  ReportPane& pane_;
  const Catalog& catalog_;
  QStringList files_read_;
  QAction* open_ = make_action("open-report", "&Open Report…");
  QAction* compare_ = make_action("compare-report", "Compare &With Report…");
  QAction* stop_ = make_action("stop-comparing", "Stop Co&mparing");
  QAction* keep_ = make_action("keep-previous", "&Keep Previous Bars");
};

}  // namespace speedlab
