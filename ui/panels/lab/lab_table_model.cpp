#include "ui/panels/lab/lab_table_model.hpp"

#include "compute/base/errors.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {

LabTableModel::LabTableModel(QWidget& view, LabDraft& draft, LabRows rows,
                             std::function<void(const QString&)> refused)
    : QAbstractTableModel(&view),
      view_(view),
      draft_(draft),
      rows_(std::move(rows)),
      refused_(std::move(refused)) {}

void LabTableModel::rearrange(const std::function<void()>& change) {
  beginResetModel();
  change();
  endResetModel();
}

void LabTableModel::mark(int row, int column) {
  marked_row_ = row;
  marked_column_ = column;
  // An edit in another table, such as a size's new name, may have changed any cell.
  if (rowCount({}) > 0)
    Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
}

int LabTableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(member_of(draft_.tree, rows_.key).size());
}

int LabTableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_.columns.size());
}

QVariant LabTableModel::headerData(int section, Qt::Orientation way, int role) const {
  if (way != Qt::Horizontal || section < 0 || section >= columnCount({}))
    return QAbstractTableModel::headerData(section, way, role);
  if (role == Qt::ToolTipRole) return plain_tooltip(rows_.columns.at(section).help);
  return role == Qt::DisplayRole ? rows_.columns.at(section).title : QVariant();
}

bool LabTableModel::applies(const QModelIndex& cell) const {
  return cell.isValid() && cell.row() < rowCount({}) &&
         (!column_of(cell).applies || column_of(cell).applies(cell.row()));
}

bool LabTableModel::is_marked(const QModelIndex& cell) const {
  return cell.row() == marked_row_ && (marked_column_ < 0 || cell.column() == marked_column_);
}

Qt::ItemFlags LabTableModel::flags(const QModelIndex& cell) const {
  const Qt::ItemFlags plain = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
  if (!applies(cell) || draft_.is_locked) return plain;
  return plain | (column_of(cell).kind == LabColumn::Kind::tick ? Qt::ItemIsUserCheckable
                                                                : Qt::ItemIsEditable);
}

QVariant LabTableModel::data(const QModelIndex& cell, int role) const {
  if (role == Qt::BackgroundRole && is_marked(cell)) {
    const Theme theme = Theme::matching(view_.palette());
    return theme.tint(theme.bad, 0.25F);
  }
  if (!applies(cell)) return {};
  const LabColumn& column = column_of(cell);
  if (role == Qt::ToolTipRole) return plain_tooltip(column.help);
  const QString text = column.get(cell.row());
  if (column.kind == LabColumn::Kind::tick) {
    return role == Qt::CheckStateRole ? QVariant(text.isEmpty() ? Qt::Unchecked : Qt::Checked)
                                      : QVariant();
  }
  switch (role) {
    case Qt::DisplayRole:
      return text.isEmpty() ? column.placeholder : text;
    case Qt::EditRole:
      return text;
    case Qt::ForegroundRole:
      return text.isEmpty() ? Theme::matching(view_.palette()).faint_ink : QVariant();
    default:
      return {};
  }
}

bool LabTableModel::setData(const QModelIndex& cell, const QVariant& value, int role) {
  if (!applies(cell) || draft_.is_locked) return false;
  const QString tick = value.toInt() == Qt::Checked ? "yes" : "";
  const QString typed = role == Qt::CheckStateRole ? tick : value.toString();
  if (typed == column_of(cell).get(cell.row())) return true;  // A look into a cell is no edit.
  try {
    column_of(cell).set(cell.row(), typed);
  } catch (const InputError& error) {
    refused_(qt(error.what()));
    return false;
  }
  draft_.edited();
  return true;
}

}  // namespace speedlab
