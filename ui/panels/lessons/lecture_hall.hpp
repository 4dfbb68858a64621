#pragma once

#include <QLabel>

#include "ui/charts/chart_view.hpp"
#include "ui/panels/code/code_comparison.hpp"
#include "ui/state/shown_report.hpp"

namespace speedlab {

/// Lessons on a full screen, one after another, from a clicker. Its results are the report on show.
class LectureHall : public QWidget {
  Q_OBJECT

 public:
  LectureHall(const Session& session, const ShownReport& shown, QWidget* parent);

  /// Starts at the first lesson's question. The caller sees to that lesson's results.
  void open(std::vector<Lesson> lessons);

  [[nodiscard]] const Lesson& lesson() const { return lessons_.at(index_); }

  /// One line under each slide of this lesson, such as why its results are a recording.
  void set_note(const QString& note);

 Q_SIGNALS:
  /// It has turned to another lesson, whose results are wanted.
  void turned();
  void run_wanted();

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  /// Where two levels do not fit side by side, the first has a slide of its own.
  enum class Slide { question, first_code, code, own_code, results, collision, cure, explanation };

  [[nodiscard]] std::vector<const Variant*> variants() const;
  [[nodiscard]] bool fits_side_by_side(const std::vector<const Variant*>& shown) const;
  [[nodiscard]] std::vector<Slide> slides() const;
  [[nodiscard]] bool has_results() const;
  /// Whether the lesson's own code has yet to be run, which only F5 does.
  [[nodiscard]] bool awaits_run() const;
  /// Through the lesson's own files, by half pages. False at either end.
  bool step_through_own_code(int by);
  void step(int by);
  void turn(int by);
  void draw();
  void draw_own_code();
  [[nodiscard]] Chart slide_chart() const;
  [[nodiscard]] QString prompt() const;

  const Session& session_;
  const ShownReport& shown_;
  std::vector<Lesson> lessons_;
  std::size_t index_ = 0;
  Slide slide_ = Slide::question;
  int revealed_ = 0;
  int parts_ = 0;
  std::size_t own_file_ = 0;
  CodeEditor* own_code_ = new CodeEditor;
  ChartView* chart_ = new ChartView("Lecture");
  CodeComparison* code_ = new CodeComparison(CodeComparison::Place::projector);
  QLabel* heading_;
  QLabel* note_;
  QLabel* keys_;
};

}  // namespace speedlab
