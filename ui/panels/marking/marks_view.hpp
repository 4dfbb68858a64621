#pragma once

#include <QImage>
#include <QLabel>
#include <QTabWidget>
#include <QTableWidget>

#include "compute/model/mark.hpp"

namespace speedlab {

/// A class's marks as a table, and as a leaderboard once the marking has ended.
class MarksView : public QTabWidget {
 public:
  MarksView();

  void show_marks(const Gradebook& gradebook);
  void show_mark(std::size_t index, const Mark& mark);
  void show_leaderboard(bool hides_names);

  [[nodiscard]] const Gradebook& gradebook() const { return gradebook_; }
  [[nodiscard]] bool has_leaderboard() const { return isTabEnabled(1); }
  [[nodiscard]] QImage leaderboard(bool hides_names, int width) const;
  [[nodiscard]] QTableWidget& table() const { return *table_; }
  /// The one that is selected in the table, or null.
  [[nodiscard]] const Mark* chosen() const;

 private:
  void fill_row(std::size_t index);

  Gradebook gradebook_;
  QTableWidget* table_ = new QTableWidget;
  QLabel* picture_ = new QLabel;
};

}  // namespace speedlab
