#include "ui/state/lesson_progress.hpp"

#include <QCryptographicHash>

#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

constexpr const char* progress_group = "lessons/progress";

/// A lesson from a file is known by its words, so that it keeps its progress when the file moves.
QString progress_key(const Lesson& lesson, const char* field) {
  const QByteArray words = qt(lesson.text.title + "\n" + lesson.text.question).toUtf8();
  const QString name =
      lesson.name.empty()
          ? QString::fromLatin1(QCryptographicHash::hash(words, QCryptographicHash::Sha1).toHex())
          : qt(lesson.name);
  return QString("%1/%2/%3").arg(progress_group, name, field);
}

}  // namespace

bool LessonProgress::is_done(const Lesson& lesson) const {
  return settings_.value(progress_key(lesson, "done")).toBool();
}

void LessonProgress::mark_done(const Lesson& lesson) {
  settings_.setValue(progress_key(lesson, "done"), true);
}

QString LessonProgress::guess(const Lesson& lesson) const {
  return settings_.value(progress_key(lesson, "guess")).toString();
}

void LessonProgress::keep_guess(const Lesson& lesson, const QString& guess) {
  settings_.setValue(progress_key(lesson, "guess"), guess);
}

void LessonProgress::forget_all() { settings_.remove(progress_group); }

}  // namespace speedlab
