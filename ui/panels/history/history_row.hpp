#pragma once

#include <QStyledItemDelegate>

namespace speedlab {

/// Draws a run in three lines: its title and date, how it was set up, and what came of it.
class HistoryRow final : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& cell) const override;
  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& cell) const override;
  void setEditorData(QWidget* editor, const QModelIndex& cell) const override;
  void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                            const QModelIndex& cell) const override;
};

}  // namespace speedlab
