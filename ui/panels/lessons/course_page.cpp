#include "ui/panels/lessons/course_page.hpp"

#include <QKeyEvent>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/session/lessons.hpp"
#include "ui/common/messages.hpp"

namespace speedlab {

CoursePage::CoursePage(std::vector<Lesson> lessons, LessonProgress& progress, Recordings recordings,
                       const QList<QAction*>& teaching)
    : lessons_(std::move(lessons)), progress_(progress), recordings_(std::move(recordings)) {
  setObjectName("course");
  const int line = fontMetrics().height();
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addLayout(make_header(teaching));
  auto* sheet = new QWidget;
  auto* scroller = new QScrollArea;
  scroller->setObjectName("course-weeks");
  scroller->setAccessibleName("The course by week");
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setWidgetResizable(true);
  scroller->setWidget(sheet);
  layout->addWidget(scroller, 1);
  auto* column = new QVBoxLayout(sheet);
  column->setContentsMargins(line, 0, line, line);
  column->addLayout(grid_);
  column->addStretch();
  grid_->setHorizontalSpacing(line / 2);
  grid_->setVerticalSpacing(line / 4);

  int week = -1;
  for (const Lesson& lesson : lessons_) {
    if (std::exchange(week, lesson.week) != lesson.week) {
      QLabel* heading = study_heading(week > 0 ? qt(week_title(week)) : "Other lessons");
      heading->setParent(sheet);
      heading->setContentsMargins(2, line * 2 / 3, 0, 0);
      heading->setAlignment(Qt::AlignLeft | Qt::AlignBottom);
      weeks_.push_back({heading});
    }
    auto* card = new LessonCard(lesson);
    card->setParent(sheet);
    connect(card, &LessonCard::clicked, this, [this, name = lesson.name] { Q_EMIT chosen(name); });
    cards_.push_back(card);
    weeks_.back().cards.push_back(card);
  }
  setFocusProxy(continue_);
  connect(&loader_, &QTimer::timeout, this, &CoursePage::load_next_thumbnail);
  load_thumbnails();
}

QLayout* CoursePage::make_header(const QList<QAction*>& teaching) {
  QPushButton* open = study_button("course-open", "Open a lesson…", "folder2-open");
  QPushButton* teach = study_button("course-teach", "For teachers", "easel");
  auto* menu = new QMenu(teach);
  menu->addActions(teaching);
  teach->setMenu(menu);
  connect(open, &QPushButton::clicked, this, &CoursePage::file_wanted);
  connect(continue_, &QPushButton::clicked, this, [this] {
    if (const Lesson* next = next_lesson()) Q_EMIT chosen(next->name);
  });
  connect(forget_, &QPushButton::clicked, this, [this] {
    confirm(this, "Forget which lessons you have done, and your guesses?", "&Forget", [this] {
      progress_.forget_all();
      show_progress();
    });
  });
  QLabel* title = study_heading("Lessons", 1.5);
  title->setWordWrap(false);
  done_->setWordWrap(false);
  const int line = fontMetrics().height();
  auto* header = new QHBoxLayout;
  header->setContentsMargins(line, line * 2 / 3, line, line / 3);
  header->setSpacing(line / 2);
  header->addWidget(title);
  header->addSpacing(line / 2);
  header->addWidget(continue_);
  header->addWidget(done_, 1);
  for (QPushButton* button : {forget_, open, teach}) header->addWidget(button);
  return header;
}

void CoursePage::load_thumbnails() {
  loaded_ = 0;
  if (!lessons_.empty()) loader_.start(0);
}

void CoursePage::load_next_thumbnail() {
  const std::size_t index = loaded_++;
  if (loaded_ == lessons_.size()) loader_.stop();
  try {
    const Report recording = recordings_(lessons_[index]);
    cards_[index]->set_recording(&recording);
  } catch (const InputError&) {
    cards_[index]->set_recording(nullptr);  // The lesson itself says what is wrong with it.
  }
}

const Lesson* CoursePage::next_lesson() const {
  const auto next = std::ranges::find_if(
      lessons_, [this](const Lesson& lesson) { return !progress_.is_done(lesson); });
  return next == lessons_.end() ? nullptr : &*next;
}

void CoursePage::show_progress() {
  int done = 0;
  for (std::size_t index = 0; index < lessons_.size(); ++index) {
    const bool is_done = progress_.is_done(lessons_[index]);
    cards_[index]->set_done(is_done);
    done += is_done ? 1 : 0;
  }
  done_->setText(QString("%1 of %2 done").arg(done).arg(lessons_.size()));
  const Lesson* next = next_lesson();
  continue_->setVisible(next != nullptr);
  continue_->setText(done == 0 ? "Start the course" : "Continue");
  continue_->setAccessibleName(continue_->text());
  continue_->setToolTip(next != nullptr ? plain_tooltip(qt(next->text.title)) : QString());
  forget_->setVisible(done > 0);
}

/// A week's cards stay together, and a row takes as many weeks as fit.
void CoursePage::arrange(int columns) {
  if (columns == columns_) return;
  for (int column = 0; column < std::max(columns, columns_); ++column)
    grid_->setColumnStretch(column, column < columns ? 1 : 0);
  columns_ = columns;
  while (const QLayoutItem* item = grid_->takeAt(0)) delete item;
  int row = 0;
  int column = 0;
  for (const Week& week : weeks_) {
    const auto count = static_cast<int>(week.cards.size());
    if (column > 0 && column + count > columns) {
      row += 2;
      column = 0;
    }
    grid_->addWidget(week.heading, row, column, 1, count);
    for (LessonCard* card : week.cards) grid_->addWidget(card, row + 1, column++);
  }
}

void CoursePage::showEvent(QShowEvent* /*event*/) { show_progress(); }

void CoursePage::resizeEvent(QResizeEvent* /*event*/) {
  if (cards_.empty()) return;
  // Most weeks have two lessons, so an even count leaves the fewest gaps.
  const int fitting = (width() - 2 * fontMetrics().height()) / cards_.front()->sizeHint().width();
  arrange(fitting >= 6 ? 6 : 4);
  const int least = cards_.front()->sizeHint().height();
  for (LessonCard* card : cards_) card->setFixedHeight(std::max(least, width() / columns_ * 3 / 5));
}

/// Enter would otherwise reach the window, and run the form of a place that is out of sight.
void CoursePage::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
    QWidget::keyPressEvent(event);
  } else if (auto* button = qobject_cast<QPushButton*>(focusWidget())) {
    button->click();
  }
}

}  // namespace speedlab
