#pragma once

#include <QWidget>

#include "compute/model/mark.hpp"

namespace speedlab {

/// The fastest students' times as bars, in the window's colours and at its size of text.
class Leaderboard : public QWidget {
 public:
  Leaderboard();

  void show_marks(const Gradebook& gradebook, bool hides_names);
  [[nodiscard]] bool is_empty() const { return rows_.empty(); }

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  struct Row {
    QString name;
    QString figures;
    double share;  ///< Of the longest time.
    Backend backend;
  };

  [[nodiscard]] int row_height() const { return fontMetrics().height() * 2; }

  std::vector<Row> rows_;
};

/// The marking's leaderboard.svg as a picture, for a slide.
QImage leaderboard_picture(const Gradebook& gradebook, bool hides_names, int width);

}  // namespace speedlab
