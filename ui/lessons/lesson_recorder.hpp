#pragma once

#include "ui/run_controller.hpp"

namespace speedlab {

/// Runs lessons one after another, and saves each report as a recording. Cancel ends them all.
class LessonRecorder : public QObject {
  Q_OBJECT

 public:
  explicit LessonRecorder(RunController& controller);

  /// Throws std::runtime_error if the folder cannot be written.
  void start(std::vector<Lesson> lessons, const QString& folder);

  /// Empty unless it is recording.
  [[nodiscard]] QString status() const;

 Q_SIGNALS:
  void advanced();
  void done(const QString& folder);
  void failed(const QString& message);

 private:
  void run_next();
  void on_finished(bool cancelled);

  RunController& controller_;
  std::vector<Lesson> lessons_;
  std::size_t saved_ = 0;
  bool awaiting_run_ = false;
  QString folder_;
};

}  // namespace speedlab
