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
  enum class Slide { question, first_code, code, results, collision, cure, explanation };

  [[nodiscard]] std::vector<const Variant*> variants() const;
  [[nodiscard]] bool fits_side_by_side(const std::vector<const Variant*>& shown) const;
  [[nodiscard]] std::vector<Slide> slides() const;
  [[nodiscard]] bool has_results() const;
  void step(int by);
  void turn(int by);
  void draw();
  [[nodiscard]] Chart slide_chart() const;
  [[nodiscard]] QString prompt() const;

  const Session& session_;
  const ShownReport& shown_;
  std::vector<Lesson> lessons_;
  std::size_t index_ = 0;
  Slide slide_ = Slide::question;
  int revealed_ = 0;
  int parts_ = 0;
  ChartView* chart_ = new ChartView("Lecture");
  CodeComparison* code_ = new CodeComparison(CodeComparison::Place::projector);
  QLabel* heading_;
  QLabel* note_;
  QLabel* keys_;
};

}  // namespace speedlab
