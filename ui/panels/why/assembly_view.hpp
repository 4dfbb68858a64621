#pragma once

#include <QLabel>
#include <QTableView>

#include <memory>

#include "ui/state/explained.hpp"

namespace speedlab {

class AssemblyModel;

/// The optimised program's instructions, each with its share of the time and its source line.
class AssemblyView : public QWidget {
  Q_OBJECT

 public:
  /// `name` starts the object names of its parts.
  explicit AssemblyView(const QString& name);

  /// Starts at the hottest instruction. Null empties it.
  void show_assembly(std::shared_ptr<const Explained> explained);
  [[nodiscard]] bool has_assembly() const;
  void set_stale(bool is_stale);

  /// Marks that line's instructions, and scrolls to the hottest of them.
  void choose_line(const SourceLine& place);
  [[nodiscard]] const SourceLine& marked_line() const;
  [[nodiscard]] std::vector<int> marked_rows() const;

 Q_SIGNALS:
  /// The user who `wants_to_edit` leaves the list.
  void line_chosen(const speedlab::SourceLine& place, bool wants_to_edit);
  void sight_changed(bool is_in_sight);

 protected:
  void showEvent(QShowEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  void choose_row(const QModelIndex& row, bool wants_to_edit);
  void describe();
  void scroll_to_marked();

  AssemblyModel* model_;
  QTableView* table_ = new QTableView;
  QLabel* summary_;
  bool is_stale_ = false;
};

}  // namespace speedlab
