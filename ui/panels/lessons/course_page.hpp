#pragma once

#include <QGridLayout>
#include <QMenu>
#include <QScrollArea>
#include <QTimer>

#include "ui/panels/lessons/lesson_card.hpp"
#include "ui/panels/lessons/study_style.hpp"
#include "ui/state/lesson_progress.hpp"

namespace speedlab {

/// The course as pictures by week, with what has been done.
class CoursePage : public QWidget {
  Q_OBJECT

 public:
  /// Gives a lesson's recording. It may throw InputError.
  using Recordings = std::function<Report(const Lesson&)>;

  /// `teaching` are the actions of the button for teachers.
  CoursePage(std::vector<Lesson> lessons, LessonProgress& progress, Recordings recordings,
             const QList<QAction*>& teaching);

  /// Draws the pictures anew, one at each turn of the event loop, so that no click waits for them.
  void load_thumbnails();

 Q_SIGNALS:
  void chosen(const std::string& lesson_name);
  void file_wanted();

 protected:
  void showEvent(QShowEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  struct Week {
    QLabel* heading;
    std::vector<LessonCard*> cards{};
  };

  QLayout* make_header(const QList<QAction*>& teaching);
  void load_next_thumbnail();
  void show_progress();
  void arrange(int columns);
  /// The first that is not done, or null.
  [[nodiscard]] const Lesson* next_lesson() const;

  std::vector<Lesson> lessons_;
  LessonProgress& progress_;
  Recordings recordings_;
  std::vector<LessonCard*> cards_;  ///< In the order of the lessons.
  std::vector<Week> weeks_;
  int columns_ = 0;
  std::size_t loaded_ = 0;
  QTimer loader_;
  QGridLayout* grid_ = new QGridLayout;
  QLabel* done_ = study_note("course-progress");
  QPushButton* continue_ = study_button("course-continue", "Start the course", "play-fill");
  QPushButton* forget_ = study_button("course-forget", "Clear progress…");
};

}  // namespace speedlab
