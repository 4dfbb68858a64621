#pragma once

#include <QSortFilterProxyModel>
#include <QTableView>

#include "compute/model/mark.hpp"

namespace speedlab {

class GradebookModel;

/// A row for each student. A click on a title sorts by that column, and times sort as numbers.
class GradebookTable : public QTableView {
 public:
  GradebookTable();

  void show_marks(const Gradebook& gradebook);
  void show_mark(std::size_t index, const Mark& mark);

  [[nodiscard]] const Gradebook& gradebook() const;
  /// The selected one, or null.
  [[nodiscard]] const Mark* chosen() const;

 protected:
  void resizeEvent(QResizeEvent* event) override;

 private:
  void fit_columns();
  void add_sorting_menu();

  GradebookModel* rows_;
  QSortFilterProxyModel* sorted_ = new QSortFilterProxyModel(this);
};

}  // namespace speedlab
