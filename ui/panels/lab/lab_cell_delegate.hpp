#pragma once

#include <QStyledItemDelegate>

#include "ui/panels/lab/lab_table_model.hpp"

namespace speedlab {

/// Edits a cell so that the lab follows each key, and Escape takes all of them back.
class LabCellDelegate : public QStyledItemDelegate {
 public:
  explicit LabCellDelegate(LabTableModel& model) : QStyledItemDelegate(&model), model_(model) {}

  QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& option,
                        const QModelIndex& cell) const override;
  void setEditorData(QWidget* editor, const QModelIndex& cell) const override;
  void setModelData(QWidget* editor, QAbstractItemModel* model,
                    const QModelIndex& cell) const override;
  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& cell) const override;

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  LabTableModel& model_;
};

}  // namespace speedlab
