#pragma once

#include <QTimer>

#include "ui/state/run_autosave.hpp"
#include "ui/panels/report/report_pane.hpp"

namespace speedlab {

/// Decides which report the pane shows, and which it is compared with. That is the controller's
/// report, but for one case: a report opened during a run is shown while the run goes on unseen.
class ShownReport : public QObject {
  Q_OBJECT

 public:
  ShownReport(RunController& controller, HistoryStore& store, ReportPane& pane);

  /// `id` is its entry in the history, if it has one.
  void show(std::shared_ptr<const Report> report, const std::string& id = {});

  /// Puts the report away for a lesson's question. No run may be under way.
  void ask(const LessonText& lesson_text);

  /// Null ends the comparison.
  void compare_with(std::shared_ptr<const Report> earlier);

  /// Whether each new run is compared with the report that it replaces.
  void keep_previous(bool keep);

  /// Null before the first report, and while a lesson asks its question.
  [[nodiscard]] const Report* report() const { return report_.get(); }
  [[nodiscard]] View view() const { return pane_.view(); }

 Q_SIGNALS:
  void shown(const std::string& id);
  void cleared();
  void comparing(bool active);
  void noted(const QString& message);

 private:
  void on_started();
  void on_finished(bool cancelled);
  void on_renamed(const std::string& id, const std::string& name);
  void draw();
  void draw_another();

  RunController& controller_;
  ReportPane& pane_;
  RunAutosave recorder_;
  std::shared_ptr<const Report> report_;
  std::string id_;
  bool following_ = true;  ///< Whether report_ is the controller's.
  bool tracing_ = false;
  bool keep_previous_ = false;
  bool earlier_was_kept_ = false;
  QTimer refresh_;
};

}  // namespace speedlab
