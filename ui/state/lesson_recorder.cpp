#include "ui/state/lesson_recorder.hpp"

#include <QTimer>

#include <algorithm>

#include "compute/session/lessons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

LessonRecorder::LessonRecorder(RunController& controller) : controller_(controller) {
  connect(&controller, &RunController::finished, this, &LessonRecorder::on_finished);
}

void LessonRecorder::start(std::vector<Lesson> lessons, const QString& folder) {
  if (is_recording() || lessons.empty()) return;
  lessons_ = std::move(lessons);
  saved_ = 0;
  folder_ = folder;
  why_ended_.clear();
  advance();
}

QString LessonRecorder::status() const {
  if (saved_ >= lessons_.size()) return {};
  return QString("Recording lesson %1 of %2: ").arg(saved_ + 1).arg(lessons_.size()) +
         qt(lessons_[saved_].text.title);
}

void LessonRecorder::advance() {
  if (controller_.is_marking()) why_ended_ = marking_has_the_machine;
  if (!why_ended_.isEmpty()) {
    const QString message = why_ended_ + "\n\n" + what_was_kept();
    lessons_.clear();
    Q_EMIT ended_early(message);
  } else if (saved_ == lessons_.size()) {
    lessons_.clear();
    Q_EMIT done(folder_);
  } else {
    controller_.start(plan_to_record(lessons_[saved_]), lessons_[saved_].text);
    awaiting_run_ = true;
  }
  Q_EMIT advanced();
}

void LessonRecorder::on_finished(bool cancelled) {
  if (!std::exchange(awaiting_run_, false)) return;
  const Lesson& lesson = lessons_.at(saved_);
  const Report& report = controller_.report();
  const auto broken = std::ranges::find(report.results, Status::failed, &Result::status);
  if (cancelled) {
    why_ended_ = "Recording was cancelled.";
  } else if (broken != report.results.end()) {
    why_ended_ = qt("A result of “" + lesson.text.title + "” failed, so recording has ended. " +
                    broken->message)
                     .trimmed();
  } else {
    try {
      save_recording(report, folder_.toStdString(), lesson.name);
      ++saved_;
    } catch (const std::exception& error) {
      why_ended_ = qt(error.what());
    }
  }
  // From the event loop, so that nothing starts while an end is still being announced.
  QTimer::singleShot(0, this, &LessonRecorder::advance);
}

QString LessonRecorder::what_was_kept() const {
  if (saved_ == 0) return "No lesson was recorded.";
  return QString(
             "Kept %1 of %2 lessons, up to “%3”, in %4. To show what was kept, choose Lessons > "
             "Use Recordings from a Folder.")
      .arg(QString::number(saved_), QString::number(lessons_.size()),
           qt(lessons_[saved_ - 1].text.title), folder_);
}

}  // namespace speedlab
