#pragma once

#include <QDeadlineTimer>
#include <QTimer>

#include "ui/state/run_autosave.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab {

/// Owns the report on show, and the one that it is compared with; the panels observe it. It follows
/// each run, unless another report is opened meanwhile: the run then goes on in the history.
class ShownReport : public QObject {
  Q_OBJECT

 public:
  enum class Change {
    replaced,  ///< By another report, or by a question.
    revised    ///< It has more results, a trace, a name, or another report beside it.
  };

  ShownReport(RunController& controller, HistoryStore& store);

  /// Null before the first report, and while a lesson asks its question.
  [[nodiscard]] const std::shared_ptr<const Report>& report() const { return report_; }
  /// Its entry in the history; empty if it has none.
  [[nodiscard]] const std::string& id() const { return id_; }
  /// The report that it is compared with, or null.
  [[nodiscard]] const Report* earlier() const { return earlier_.get(); }
  /// The lesson whose question stands in the report's place.
  [[nodiscard]] const std::optional<LessonText>& question() const { return question_; }

  void show(std::shared_ptr<const Report> report, const std::string& id = {});

  /// Cancels any run, and puts the report away.
  void ask(const LessonText& lesson_text);

  /// Null ends the comparison.
  void compare_with(std::shared_ptr<const Report> earlier);

  /// Whether each new run is compared with the report that it replaces.
  void keep_previous(bool keep);

  /// Has one of the report's results traced as soon as nothing runs. Empty withdraws the wish.
  void want_trace(std::optional<std::size_t> result_index);

 Q_SIGNALS:
  /// Every getter has its new value by then.
  void changed(speedlab::ShownReport::Change change);
  void noted(const QString& message);

 private:
  /// What the controller is doing for the report on show.
  enum class Task { none, measuring, tracing };

  void on_started(const RunHold& hold);
  void on_result(const RunHold& hold);
  void on_traced(std::size_t result_index, const Trace& trace);
  void on_finished(bool cancelled);
  void on_renamed(const std::string& id, const std::string& name);

  /// Saves the run as it stands, and shows that if the run is on show.
  void catch_up();
  void release_when_idle(const RunHold& hold);
  void start_wanted_trace();

  RunController& controller_;
  HistoryStore& store_;
  RunAutosave autosave_;
  std::shared_ptr<const Report> report_;
  std::string id_;
  std::shared_ptr<const Report> earlier_;
  std::optional<LessonText> question_;
  std::optional<std::size_t> wanted_trace_;
  Task task_ = Task::none;
  bool keep_previous_ = false;
  bool earlier_was_kept_ = false;
  QDeadlineTimer next_catch_up_;
  QTimer overdue_;
};

}  // namespace speedlab
