#include "ui/lessons/lesson_recorder.hpp"

#include <QTimer>

#include "compute/lessons/lessons.hpp"
#include "ui/qt_text.hpp"

namespace speedlab {

LessonRecorder::LessonRecorder(RunController& controller) : controller_(controller) {
  connect(&controller, &RunController::finished, this, &LessonRecorder::on_finished);
  connect(&controller, &RunController::connection_failed, this, [this] { on_finished(true); });
}

void LessonRecorder::start(std::vector<Lesson> lessons, const QString& folder) {
  prepare_recordings_folder(folder.toStdString());
  controller_.cancel();
  lessons_ = std::move(lessons);
  saved_ = 0;
  folder_ = folder;
  run_next();
}

QString LessonRecorder::status() const {
  if (saved_ >= lessons_.size()) return {};
  return QString("Recording lesson %1 of %2: ").arg(saved_ + 1).arg(lessons_.size()) +
         qt(lessons_[saved_].script.title);
}

void LessonRecorder::run_next() {
  if (saved_ < lessons_.size()) {
    controller_.start(plan_to_record(lessons_[saved_]), lessons_[saved_].script);
    awaiting_run_ = true;
  }
  Q_EMIT advanced();
}

void LessonRecorder::on_finished(bool cancelled) {
  if (!std::exchange(awaiting_run_, false)) return;
  try {
    if (cancelled) {
      lessons_.clear();
    } else {
      save_recording(controller_.report(), folder_.toStdString(), lessons_[saved_].name);
      if (++saved_ == lessons_.size()) Q_EMIT done(folder_);
    }
  } catch (const std::exception& error) {
    lessons_.clear();
    Q_EMIT failed(qt(error.what()));
  }
  QTimer::singleShot(0, this, &LessonRecorder::run_next);  // Others must hear of this end first.
}

}  // namespace speedlab
