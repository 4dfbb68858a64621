#pragma once

#include <QScrollArea>

#include "ui/panels/lessons/guess_form.hpp"
#include "ui/panels/lessons/study_style.hpp"

namespace speedlab {

enum class StudyStep { question, guess, result, why };

/// The column beside a lesson's code or chart. It says what to do at each step, takes the guess,
/// sets that beside the result, and explains.
class StudyNotes : public QScrollArea {
 public:
  StudyNotes(const Lesson& lesson, const Workload& workload, const QString& earlier_guess);

  [[nodiscard]] GuessForm& form() const { return *form_; }
  /// Puts a button under the words.
  void add_button(QPushButton& button);

  /// `report` is null while there are no results. `origin` says where those come from.
  void show_step(StudyStep step, const Report* report, const QString& origin);

 private:
  void show_guess(const Report* report);

  QString introduction_;
  GuessForm* form_;
  QVBoxLayout* column_ = new QVBoxLayout;
  QLabel* heading_ = study_heading("", 1.25);
  QLabel* body_ = plain_label();
  QFrame* card_ = new QFrame;
  QLabel* guess_ = plain_label();
  QLabel* verdict_ = study_heading("");
  QLabel* origin_ = study_note("study-origin");
};

}  // namespace speedlab
