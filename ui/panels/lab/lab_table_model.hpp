#pragma once

#include <QAbstractTableModel>
#include <QWidget>

#include "ui/panels/lab/lab_rows.hpp"

namespace speedlab {

/// The cells of one of the form's tables. It keeps no copy: all is read from the draft.
class LabTableModel : public QAbstractTableModel {
 public:
  /// `refused` hears why a cell's text could not be taken.
  LabTableModel(QWidget& view, LabDraft& draft, LabRows rows,
                std::function<void(const QString& cause)> refused);

  [[nodiscard]] const LabRows& rows() const { return rows_; }
  [[nodiscard]] const LabColumn& column_of(const QModelIndex& cell) const {
    return rows_.columns.at(cell.column());
  }

  /// Calls `change`, which may add, remove or move rows.
  void rearrange(const std::function<void()>& change);
  /// Tints that cell, or its whole row for the column -1. No cell is tinted for the row -1.
  void mark(int row, int column);

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation way, int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& cell) const override;
  [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override;
  bool setData(const QModelIndex& cell, const QVariant& value, int role) override;

 private:
  [[nodiscard]] bool applies(const QModelIndex& cell) const;
  [[nodiscard]] bool is_marked(const QModelIndex& cell) const;

  QWidget& view_;
  LabDraft& draft_;
  LabRows rows_;
  std::function<void(const QString&)> refused_;
  int marked_row_ = -1;
  int marked_column_ = -1;
};

}  // namespace speedlab
