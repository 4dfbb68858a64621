#include "ui/panels/lessons/lecture_hall.hpp"

#include <QKeyEvent>
#include <QScreen>
#include <QScrollBar>
#include <QVBoxLayout>

#include <algorithm>

#include "compute/analysis/labels.hpp"
#include "compute/analysis/lesson_outcome.hpp"
#include "compute/analysis/plan_in_question.hpp"
#include "compute/base/errors.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/charts/report_charts.hpp"
#include "ui/common/clicker.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

LectureHall::LectureHall(const Session& session, const ShownReport& shown, QWidget* parent)
    : QWidget(parent, Qt::Window),
      session_(session),
      shown_(shown),
      heading_(plain_label()),
      note_(plain_label()),
      keys_(plain_label()) {
  setObjectName("lecture");
  setWindowTitle("Speedlab lecture");
  setFocusPolicy(Qt::StrongFocus);
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  chart_->setFocusPolicy(Qt::NoFocus);
  chart_->never_scroll();
  heading_->setMargin(10);
  note_->setObjectName("lecture-note");
  keys_->setObjectName("lecture-keys");
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 4);
  layout->setSpacing(0);
  layout->addWidget(heading_);
  layout->addWidget(chart_, 1);
  layout->addWidget(code_, 1);
  own_code_->setObjectName("lecture-own-code");
  own_code_->setAccessibleName("The lesson's own code");
  own_code_->setReadOnly(true);
  own_code_->setFocusPolicy(Qt::NoFocus);
  layout->addWidget(own_code_, 1);
  for (QLabel* line : {note_, keys_}) {
    line->setAlignment(Qt::AlignCenter);
    line->setForegroundRole(QPalette::PlaceholderText);
    layout->addWidget(line);
  }
  // Drawing would take a core from the run, so only its start and its end are shown.
  connect(&shown, &ShownReport::changed, this, [this](ShownReport::Change change) {
    if (isVisible() && (change == ShownReport::Change::replaced || has_results())) draw();
  });
}

void LectureHall::open(std::vector<Lesson> lessons) {
  lessons_ = std::move(lessons);
  index_ = own_file_ = 0;
  slide_ = Slide::question;
  set_note({});
  const QRect screen_area = parentWidget()->screen()->geometry();
  QFont sized = font();
  sized.setPixelSize(std::max(14, screen_area.height() / 55));
  note_->setFont(sized);
  keys_->setFont(sized);
  sized.setPixelSize(std::max(18, screen_area.height() / 30));
  heading_->setFont(sized);
  setGeometry(screen_area);
  showFullScreen();
  activateWindow();
  draw();
}

void LectureHall::set_note(const QString& note) {
  note_->setText(note);
  note_->setVisible(!note.isEmpty());
}

std::vector<const Variant*> LectureHall::variants() const {
  const WorkloadCode* workload = session_.find_code(lesson().plan.workload);
  if (workload == nullptr) return {};
  return variants_to_show(*workload, plan_in_question(lesson()), 2);
}

bool LectureHall::fits_side_by_side(const std::vector<const Variant*>& shown) const {
  constexpr int width_for_two = 1500;
  return shown.size() < 2 || !shown.back()->bug.faulty.empty() || width() >= width_for_two;
}

std::vector<LectureHall::Slide> LectureHall::slides() const {
  const std::vector<const Variant*> shown = variants();
  std::vector<Slide> all{Slide::question};
  if (!fits_side_by_side(shown) && shown.front()->level != shown.back()->level)
    all.push_back(Slide::first_code);
  if (!shown.empty()) all.push_back(Slide::code);
  if (!lesson().plan.code.empty()) all.push_back(Slide::own_code);
  all.push_back(Slide::results);
  if (lesson().text.collision) all.push_back(Slide::collision);
  if (!shown.empty() && !shown.back()->bug.faulty.empty()) all.push_back(Slide::cure);
  if (!lesson().text.explanation.empty()) all.push_back(Slide::explanation);
  return all;
}

bool LectureHall::has_results() const {
  return shown_.report() &&
         std::ranges::count(shown_.report()->results, Status::pending, &Result::status) == 0;
}

bool LectureHall::awaits_run() const { return lesson().plan.runs_code() && !shown_.report(); }

bool LectureHall::step_through_own_code(int by) {
  QScrollBar& bar = *own_code_->verticalScrollBar();
  const int before = bar.value();
  bar.setValue(before + by * bar.pageStep() / 2);
  if (bar.value() != before) return true;
  const std::vector<CodeFile>& files = lesson().plan.code;
  const std::size_t next = own_file_ + by;
  if (next >= files.size() || files[next].attempt > 0) return false;
  own_file_ = next;
  draw();
  return true;
}

void LectureHall::step(int by) {
  if (slide_ == Slide::results && by > 0 && !has_results() && !awaits_run()) return;
  if (slide_ == Slide::own_code && step_through_own_code(by)) return;
  if ((slide_ == Slide::first_code || slide_ == Slide::code) && code_->scroll_by_half_pages(by))
    return;
  const std::vector<Slide> all = slides();
  const std::ptrdiff_t next = std::ranges::find(all, slide_) - all.begin() + by;
  if (slide_ == Slide::results && revealed_ + by >= 0 && revealed_ + by <= parts_) {
    revealed_ += by;
  } else if (next >= 0 && next < std::ssize(all)) {
    slide_ = all[static_cast<std::size_t>(next)];
    revealed_ = by > 0 && slide_ == Slide::results ? 0 : parts_;
  } else {
    turn(by);
  }
  draw();
}

void LectureHall::turn(int by) {
  if (by < 0 ? index_ == 0 : index_ + 1 == lessons_.size()) return;
  index_ += by;
  own_file_ = 0;
  slide_ = Slide::question;
  set_note({});
  Q_EMIT turned();
}

Chart LectureHall::slide_chart() const {
  const LessonText& text = lesson().text;
  const std::string& question = text.question.empty() ? text.title : text.question;
  if (slide_ == Slide::question) return plot_slide(question, "", "");
  if (awaits_run()) return plot_slide(question, "Press F5 to run the lesson's own code.", "");
  if (!has_results()) return plot_slide(question, "Running…", "");
  const Report& report = *shown_.report();
  if (const auto chart = collision_chart(report); chart && slide_ == Slide::collision)
    return *chart;
  if (slide_ == Slide::explanation) {
    const LessonOutcome outcome = lesson_outcome(report);
    return plot_slide(outcome.answer.empty() ? text.title : outcome.answer,
                      outcome.explanation + outcome.disagreement, origin_label(report));
  }
  try {
    return first_chart(report, text.view).chart;
  } catch (const InputError&) {
    return first_chart(report, View::times).chart;
  }
}

QString LectureHall::prompt() const {
  if (slide_ == Slide::results && !has_results() && !awaits_run()) return "Running…";
  if (slide_ == Slide::results && revealed_ == 0 && parts_ > 0) return "What is your guess?";
  const bool is_last =
      slide_ == slides().back() && (slide_ != Slide::results || revealed_ == parts_);
  if (!is_last) return "Page Down: next";
  return index_ + 1 == lessons_.size() ? "The end" : "Page Down: the next lesson";
}

void LectureHall::draw_own_code() {
  constexpr int columns = 90;
  const CodeFile& file = lesson().plan.code.at(own_file_);
  heading_->setText(qt(file.name));
  layout()->activate();
  own_code_->set_text_size(std::max(11, own_code_->text_size_to_fit(columns)));
  if (own_code_->text() != qt(file.source)) own_code_->setText(qt(file.source));
}

void LectureHall::draw() {
  const bool shows_code =
      slide_ == Slide::first_code || slide_ == Slide::code || slide_ == Slide::cure;
  const bool shows_own = slide_ == Slide::own_code;
  chart_->setVisible(!shows_code && !shows_own);
  own_code_->setVisible(shows_own);
  code_->setVisible(shows_code);
  heading_->setVisible(shows_code || shows_own);
  if (shows_own) {
    draw_own_code();
  } else if (shows_code) {
    heading_->setText(slide_ != Slide::cure ? qt(lesson().text.question)
                                            : "Left, the right version; green is what cures it. "
                                              "Right, the mistake; red is where it goes wrong.");
    code_->keep_mistakes_secret(slide_ != Slide::cure);
    std::vector<const Variant*> shown = variants();
    if (!fits_side_by_side(shown))
      shown = {slide_ == Slide::first_code ? shown.front() : shown.back()};
    code_->show_variants(*session_.find_code(lesson().plan.workload), shown);
  } else {
    layout()->activate();
    chart_->show_chart([revealed = revealed_, chart = slide_chart()](Canvas& canvas) {
      canvas.set_venue(Venue::projector);
      canvas.reveal_only(revealed);
      chart(canvas);
    });
    if (slide_ == Slide::results) parts_ = chart_->canvas() ? chart_->canvas()->parts() : 0;
  }
  QStringList keys{prompt(), "F5: run here", "Esc: leave"};
  if (lessons_.size() > 1)
    keys.prepend(QString("Lesson %1 of %2").arg(index_ + 1).arg(lessons_.size()));
  keys_->setText(keys.join("   ·   "));
}

void LectureHall::keyPressEvent(QKeyEvent* event) {
  const int key = event->key();
  if (const int by = clicker_step(key); by != 0) {
    step(by);
  } else if (key == Qt::Key_F5) {
    slide_ = std::min(slide_, Slide::results);
    revealed_ = 0;
    set_note({});
    Q_EMIT run_wanted();
  } else if (key == Qt::Key_Escape || key == Qt::Key_F11) {
    close();
  } else {
    QWidget::keyPressEvent(event);
  }
}

}  // namespace speedlab
