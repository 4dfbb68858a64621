#include "ui/panels/marking/points_view.hpp"

#include <QGridLayout>

#include "compute/analysis/gradebook.hpp"
#include "compute/analysis/points.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

PointsView::PointsView(std::function<void(const MarkingOutcome&)> on_saved)
    : on_saved_(std::move(on_saved)), title_(plain_label()), out_of_(plain_label()) {
  QFont bold = font();
  bold.setBold(true);
  title_->setFont(bold);
  title_->setObjectName("points-title");
  title_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  cases_->setObjectName("student-points");
  cases_->setAccessibleName("The points, case by case");
  cases_->setFrameShape(QFrame::NoFrame);
  cases_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);  // The text wraps.
  cases_->setMinimumHeight(fontMetrics().lineSpacing() * 3);
  cases_->document()->setDefaultStyleSheet(".short { white-space: nowrap } p { margin: 4px }");
  points_->setObjectName("teachers-points");
  points_->setAccessibleName("Your own points");
  points_->setToolTip("In place of the marking's points. Empty the field to get those back.");
  points_->setFixedWidth(fontMetrics().height() * 4);
  out_of_->setWordWrap(false);
  comment_->setObjectName("teachers-comment");
  comment_->setAccessibleName("Your comment for the student");
  comment_->setPlaceholderText("It goes on the student's page");
  comment_->setTabChangesFocus(true);
  comment_->setFixedHeight(fontMetrics().lineSpacing() * 3);
  save_->setObjectName("save-mark");

  auto* grid = new QGridLayout(this);
  const auto add_field = [&](int row, const char* title, QWidget* field, int columns) {
    auto* label = new QLabel(title);
    label->setBuddy(field);
    grid->addWidget(label, row, 0);
    grid->addWidget(field, row, 1, 1, columns);
  };
  grid->addWidget(title_, 0, 0, 1, 4);
  grid->addWidget(cases_, 1, 0, 1, 4);
  add_field(2, "Your points", points_, 1);
  add_field(3, "Comment", comment_, 3);
  grid->addWidget(out_of_, 2, 2);
  grid->addWidget(save_, 2, 3);
  grid->setColumnStretch(2, 1);
  grid->setRowStretch(1, 1);

  connect(points_, &QLineEdit::textChanged, this, &PointsView::refresh_button);
  connect(comment_, &QPlainTextEdit::textChanged, this, &PointsView::refresh_button);
  connect(points_, &QLineEdit::returnPressed, save_, &QPushButton::click);
  connect(save_, &QPushButton::clicked, this, &PointsView::save);
  refresh_button();
}

void PointsView::show_student(const Mark& mark, const Gradebook& gradebook,
                              const std::filesystem::path& folder) {
  folder_ = folder;
  student_ = mark.student;
  const bool is_marked = !gradebook.title.empty();
  const double most = is_marked ? gradebook.most_points : mark.score.most;
  title_->setText(qt(mark.student).simplified() + ": " + qt(points_heading(mark, most)));
  cases_->setHtml(qt(points_html(mark, hidden_case_names(folder))));
  out_of_->setText(is_marked ? "of " + qt(points_text(most)) : "once the marking has ended");
  saved_ = {mark.teachers_points ? qt(points_text(*mark.teachers_points)) : "", qt(mark.comment)};
  is_in_doubt_ = !mark.change_doubt.empty();
  const auto unsaved = unsaved_.find(key());
  const Typed shown = unsaved != unsaved_.end() ? unsaved->second : saved_;
  points_->setText(shown.points);
  comment_->setPlainText(shown.comment);
  if (unsaved == unsaved_.end()) saved_ = typed();  // The editor has spaces and breaks of its own.
  points_->setEnabled(is_marked);
  comment_->setEnabled(is_marked);
  refresh_button();
}

void PointsView::refresh_button() {
  const bool confirms = is_in_doubt_ && typed() == saved_;
  save_->setText(confirms ? "Keep for this work" : "Save");
  save_->setAccessibleName(confirms ? save_->text() : "Save your points and comment");
  save_->setEnabled(points_->isEnabled() && (confirms || typed() != saved_));
}

void PointsView::save_typed() {
  const auto refused = unsaved_.find(key());
  if (typed() == saved_) {
    unsaved_.erase(key());
  } else if (refused == unsaved_.end() || refused->second != typed()) {
    save();
  }
}

void PointsView::save() {
  unsaved_[key()] = typed();
  showing_errors(this, [this] {
    // A field that was left alone must not undo what a spreadsheet has changed meanwhile.
    ChangeRequest request{student_};
    if (typed().points != saved_.points) request.points = typed().points.toStdString();
    if (typed().comment != saved_.comment) request.comment = typed().comment.toStdString();
    const MarkingOutcome outcome = change_marks(folder_, request);
    unsaved_.erase(key());
    saved_ = typed();
    on_saved_(outcome);
  });
}

/// The teacher has gone to another tab or place, or is closing the window.
void PointsView::hideEvent(QHideEvent* event) {
  save_typed();
  QWidget::hideEvent(event);
}

}  // namespace speedlab
