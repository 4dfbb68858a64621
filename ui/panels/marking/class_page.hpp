#pragma once

#include <QProgressBar>

#include "ui/panels/marking/marking_problem.hpp"
#include "ui/panels/marking/marks_view.hpp"
#include "ui/state/marking_run.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab {

/// Sets a marking up, runs it, and shows its marks. The controller runs nothing meanwhile.
class ClassPage : public QWidget {
  Q_OBJECT

 public:
  /// `tools` become the buttons above the fields.
  ClassPage(RunController& controller, QSettings& settings, const QList<QAction*>& tools);

  [[nodiscard]] MarkingProblem& problem() const { return *problem_; }

  /// `lab_place` is where the problem's lab came from. Throws InputError.
  void start(const QString& lab_place);
  void cancel();
  /// Shows an earlier marking, and runs nothing.
  void open_marks(const QString& folder);
  void focus_submissions() { submissions_->setFocus(); }

 Q_SIGNALS:
  void marking_wanted();
  void lab_dropped(const QString& place);
  /// "Marking: 3 of 20"
  void progressed(const QString& words);

 protected:
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QLayout* make_heading(const QList<QAction*>& tools);
  QLayout* make_submissions_row();
  QLayout* make_questions();
  void connect_marking();
  void show_progress();
  void show_outcome(const MarkingOutcome& outcome);
  void show_end(const QString& state);
  void refresh();

  RunController& controller_;
  QSettings& settings_;
  std::filesystem::path written_to_;  ///< The folder of the marking under way.
  bool can_resume_ = false;
  MarkingRun run_;

  MarkingProblem* problem_;
  QLineEdit* submissions_ = new QLineEdit;
  QLineEdit* folder_ = new QLineEdit;
  QList<QWidget*> inputs_;  ///< They are disabled during a marking.
  QCheckBox* no_sandbox_ = new QCheckBox("Go on without a sandbox");
  QComboBox* names_ = new QComboBox;  ///< Shown once a marking has asked, like the next.
  QComboBox* subfolders_ = new QComboBox;
  QPushButton* start_ = new QPushButton;
  QProgressBar* progress_ = new QProgressBar;
  QLabel* machine_;
  QLabel* state_;
  MarksView* marks_;
};

}  // namespace speedlab
