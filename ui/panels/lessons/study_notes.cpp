#include "ui/panels/lessons/study_notes.hpp"

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/lesson_outcome.hpp"

namespace speedlab {
namespace {

QString introduce_lesson(const Lesson& lesson, const Workload& workload) {
  const std::vector<Index>& sizes = lesson.plan.sizes;
  std::string problem = problem_title(workload, sizes.front());
  if (sizes.size() > 1) problem += " to " + size_label(workload, sizes.back());
  return qt(problem + ". " + workload.description) +
         "\n\nRead the code, and think what will happen when it runs." +
         (lesson.plan.runs_code() ? "" : " Its comments stay hidden until you have guessed.");
}

/// A result goes with its warnings. The chart has the answer, so the words need not repeat it.
QString words_on_result(StudyStep step, const Report& report) {
  const LessonOutcome outcome = lesson_outcome(report);
  std::vector<std::string> parts = warnings_of(report);
  parts.insert(parts.begin(), outcome.disagreement);
  if (step == StudyStep::why) {
    const bool is_silent = outcome.explanation.empty() && outcome.disagreement.empty();
    parts.insert(parts.begin(),
                 is_silent ? "This lesson has no explanation." : outcome.explanation);
  }
  return qt(join_parts(parts, "\n\n"));
}

}  // namespace

StudyNotes::StudyNotes(const Lesson& lesson, const Workload& workload, const QString& earlier_guess)
    : introduction_(introduce_lesson(lesson, workload)),
      form_(new GuessForm(guess_prompt(lesson), earlier_guess)) {
  setObjectName("study-notes");
  setAccessibleName("Notes on this step");
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWidgetResizable(true);
  body_->setObjectName("study-words");
  body_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  guess_->setObjectName("study-guess");
  verdict_->setObjectName("study-verdict");
  card_->setFrameShape(QFrame::StyledPanel);
  card_->setBackgroundRole(QPalette::Base);
  card_->setAutoFillBackground(true);
  auto* in_card = new QVBoxLayout(card_);
  QLabel* asked = study_note("study-prompt");
  asked->setText(form_->prompt().text);
  for (QLabel* label : {asked, guess_, verdict_}) in_card->addWidget(label);
  if (form_->prompt().kind == GuessPrompt::Kind::words) asked->hide();

  column_->setContentsMargins(0, 0, 2, 0);
  column_->setSpacing(fontMetrics().height() * 2 / 3);
  for (QWidget* part : std::initializer_list<QWidget*>{heading_, form_, body_, card_, origin_})
    column_->addWidget(part);
  column_->addStretch();
  auto* sheet = new QWidget;
  sheet->setLayout(column_);
  setWidget(sheet);
}

void StudyNotes::add_button(QPushButton& button) {
  column_->insertWidget(column_->count() - 1, &button, 0, Qt::AlignLeft);
}

void StudyNotes::show_step(StudyStep step, const Report* report, const QString& origin) {
  constexpr std::array headings{"Read the code", "What is your guess?", "The result", "Why"};
  const bool has_guessed = step >= StudyStep::result;
  heading_->setText(headings.at(static_cast<std::size_t>(step)));
  form_->setVisible(step == StudyStep::guess);
  QString body = step == StudyStep::question ? introduction_ : QString();
  if (has_guessed && report != nullptr) body = words_on_result(step, *report);
  body_->setText(body);
  body_->setVisible(!body.isEmpty());
  card_->setVisible(has_guessed);
  if (has_guessed) show_guess(report);
  origin_->setText(origin);
  origin_->setVisible(!origin.isEmpty());
}

void StudyNotes::show_guess(const Report* report) {
  const QString guess = form_->guess();
  const std::optional<GuessOutcome> outcome =
      report != nullptr ? judge_guess(form_->prompt(), guess, *report) : std::nullopt;
  QString text = guess.isEmpty() ? "You made no guess." : "Your guess: " + guess;
  if (outcome) text += "\nThe result: " + outcome->result;
  guess_->setText(text);
  verdict_->setVisible(outcome && !guess.isEmpty());
  if (!outcome) return;
  const bool is_choice = form_->prompt().kind == GuessPrompt::Kind::choice;
  const char* praise = is_choice ? "You were right." : "You were close.";
  verdict_->setText(outcome->is_right ? praise : "Not what you expected.");
}

}  // namespace speedlab
