#include "ui/panels/history/history_row.hpp"

#include <QLineEdit>
#include <QPainter>

#include "ui/state/history_model.hpp"

namespace speedlab {

void HistoryRow::paint(QPainter* painter, const QStyleOptionViewItem& option,
                       const QModelIndex& cell) const {
  QStyleOptionViewItem plain = option;
  initStyleOption(&plain, cell);
  const QString title = std::exchange(plain.text, {});
  option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &plain, painter, option.widget);

  const bool selected = option.state.testFlag(QStyle::State_Selected);
  const int line = option.fontMetrics.height();
  QRect box = option.rect.adjusted(line / 2, line / 3, -line / 2, 0);
  box.setHeight(line);
  const auto write = [&](const QRect& area, const QString& text, const QFont& font,
                         QPalette::ColorRole ink, Qt::Alignment side = Qt::AlignLeft) {
    painter->setFont(font);
    painter->setPen(option.palette.color(selected ? QPalette::HighlightedText : ink));
    painter->drawText(area, side | Qt::AlignVCenter,
                      QFontMetrics(font).elidedText(text, Qt::ElideRight, area.width()));
  };
  painter->save();
  const QString date = cell.data(HistoryModel::date_role).toString();
  write(box, date, option.font, QPalette::PlaceholderText, Qt::AlignRight);
  write(box.adjusted(0, 0, -option.fontMetrics.horizontalAdvance(date + " "), 0), title, plain.font,
        QPalette::Text);
  write(box.translated(0, line), cell.data(HistoryModel::set_up_role).toString(), option.font,
        QPalette::PlaceholderText);
  write(box.translated(0, 2 * line), cell.data(HistoryModel::outcome_role).toString(), option.font,
        QPalette::PlaceholderText);
  painter->setPen(option.palette.color(QPalette::AlternateBase));
  painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());
  painter->restore();
}

QSize HistoryRow::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*cell*/) const {
  return {0, option.fontMetrics.height() * 11 / 3};
}

/// Qt refills an open editor whenever its row changes, as a running entry's does at each result.
void HistoryRow::setEditorData(QWidget* editor, const QModelIndex& cell) const {
  const auto* line = qobject_cast<QLineEdit*>(editor);
  if (line->isModified() || line->text() == cell.data(Qt::EditRole).toString()) return;
  QStyledItemDelegate::setEditorData(editor, cell);
}

void HistoryRow::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                      const QModelIndex& /*cell*/) const {
  editor->setGeometry(
      {option.rect.topLeft(), QSize(option.rect.width(), option.fontMetrics.height() * 3 / 2)});
}

}  // namespace speedlab
