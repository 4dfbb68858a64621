#include "ui/panels/lab/lab_cell_delegate.hpp"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>

#include "ui/common/form_field.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {
namespace {

/// The property of an editor that holds what its cell had when it opened.
constexpr const char* opening_text = "opening_text";

void put_into_cell_editor(QWidget* editor, const QString& text) {
  if (auto* box = qobject_cast<QComboBox*>(editor)) {
    box->setCurrentIndex(box->findText(text));
    box->setCurrentText(text);
  } else if (auto* line = qobject_cast<QLineEdit*>(editor)) {
    line->setText(text);
  }
}

}  // namespace

QWidget* LabCellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                       const QModelIndex& cell) const {
  const LabColumn& column = model_.column_of(cell);
  const auto take = [&model = model_, cell](const QString& typed) {
    model.setData(cell, typed, Qt::EditRole);
  };
  const QString text = cell.data(Qt::EditRole).toString();
  QWidget* editor = nullptr;
  if (column.choices.isEmpty()) {
    auto* line = new QLineEdit(text);
    line->setPlaceholderText(column.placeholder);
    if (column.kind == LabColumn::Kind::text) connect(line, &QLineEdit::textChanged, line, take);
    editor = line;
  } else {
    QComboBox* box = column.kind == LabColumn::Kind::choice ? choice_box({}) : typed_box({});
    box->addItems(column.choices);
    put_into_cell_editor(box, text);
    if (box->isEditable()) box->lineEdit()->selectAll();
    connect(box, &QComboBox::currentTextChanged, box, take);
    editor = box;
  }
  editor->setParent(parent);
  editor->setObjectName("lab-cell");
  editor->setAccessibleName(column.title);
  editor->setProperty(opening_text, text);
  return editor;
}

/// It gives the editor only the tint of a mistake. Taking the text again would turn 1.0 into 1.
void LabCellDelegate::setEditorData(QWidget* editor, const QModelIndex& cell) const {
  const QVariant tint = cell.data(Qt::BackgroundRole);
  QPalette colours;
  if (tint.isValid()) colours.setColor(QPalette::Base, tint.value<QColor>());
  editor->setPalette(colours);
}

void LabCellDelegate::setModelData(QWidget* editor, QAbstractItemModel* model,
                                   const QModelIndex& cell) const {
  // The other kinds have handed each key over already.
  if (model_.column_of(cell).kind == LabColumn::Kind::name)
    model->setData(cell, editor->property("text"), Qt::EditRole);
}

void LabCellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                            const QModelIndex& cell) const {
  QStyledItemDelegate::paint(painter, option, cell);
  if (!model_.column_of(cell).choices.isEmpty() && cell.flags().testFlag(Qt::ItemIsEditable)) {
    const int side = option.fontMetrics.height() * 2 / 3;
    named_icon("chevron-down")
        .paint(painter, {option.rect.right() - side * 3 / 2, option.rect.center().y() - side / 2,
                         side, side});
  }
  // The selection would hide the tint of a mistake.
  if (option.state.testFlag(QStyle::State_Selected) && cell.data(Qt::BackgroundRole).isValid()) {
    painter->save();
    painter->setPen(QPen(Theme::matching(option.palette).bad, 2));
    painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
    painter->restore();
  }
}

bool LabCellDelegate::eventFilter(QObject* watched, QEvent* event) {
  const auto* key = event->type() == QEvent::KeyPress ? dynamic_cast<QKeyEvent*>(event) : nullptr;
  if (key != nullptr && key->matches(QKeySequence::Cancel))
    put_into_cell_editor(qobject_cast<QWidget*>(watched),
                         watched->property(opening_text).toString());
  return QStyledItemDelegate::eventFilter(watched, event);
}

}  // namespace speedlab
