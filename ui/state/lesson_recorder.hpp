#pragma once

#include "ui/state/run_controller.hpp"

namespace speedlab {

/// Runs lessons one after another, and saves each report as a recording. Cancel ends them all.
class LessonRecorder : public QObject {
  Q_OBJECT

 public:
  explicit LessonRecorder(RunController& controller);

  /// Cancels any other run. It does nothing while it is recording.
  void start(std::vector<Lesson> lessons, const QString& folder);

  [[nodiscard]] bool is_recording() const { return !lessons_.empty(); }

  /// Empty unless it is recording.
  [[nodiscard]] QString status() const;

 Q_SIGNALS:
  void advanced();
  void done(const QString& folder);
  /// The message gives the cause, and says which recordings were kept.
  void ended_early(const QString& message);

 private:
  void advance();
  void on_finished(bool cancelled);
  [[nodiscard]] QString what_was_kept() const;

  RunController& controller_;
  std::vector<Lesson> lessons_;
  std::size_t saved_ = 0;
  QString folder_;
  bool awaiting_run_ = false;
  QString why_ended_;
};

}  // namespace speedlab
