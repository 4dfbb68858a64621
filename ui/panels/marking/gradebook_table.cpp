#include "ui/panels/marking/gradebook_table.hpp"

#include <QAction>
#include <QHeaderView>

#include <algorithm>
#include <limits>

#include "compute/analysis/gradebook.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {

/// The cells of marks_table(), made only for the rows that are asked for.
class GradebookModel : public QAbstractTableModel {
 public:
  enum Field { student, status, points, time, speedup, rank, unchecked, reason };

  explicit GradebookModel(QWidget* view) : QAbstractTableModel(view), view_(*view) {}

  [[nodiscard]] const Gradebook& gradebook() const { return gradebook_; }

  void set_gradebook(const Gradebook& gradebook) {
    beginResetModel();
    gradebook_ = gradebook;
    endResetModel();
  }

  void set_mark(int row, const Mark& mark) {
    gradebook_.marks.at(row) = mark;
    Q_EMIT dataChanged(index(row, student), index(row, reason));
  }

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(gradebook_.marks.size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(columns_.size());
  }

  [[nodiscard]] QVariant headerData(int column, Qt::Orientation way, int role) const override {
    if (way != Qt::Horizontal || column < 0 || column >= columnCount({})) return {};
    if (role == Qt::TextAlignmentRole) return alignment(column);
    return role == Qt::DisplayRole ? qt(columns_.at(column).title) : QVariant();
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    const Mark& mark = gradebook_.marks.at(index.row());
    switch (role) {
      case Qt::DisplayRole:
        return text(mark, index.column()).simplified();
      case Qt::ToolTipRole:
        return plain_tooltip(index.column() == points ? points_tip(mark)
                                                      : text(mark, index.column()));
      case Qt::TextAlignmentRole:
        return alignment(index.column());
      case Qt::ForegroundRole:
        return ink(mark, index.column());
      case Qt::UserRole:
        return sort_key(mark, index.column());
      default:
        return {};
    }
  }

 private:
  static QString text(const Mark& mark, int column) {
    if (column == student)
      return qt(mark.student) + (mark.is_late ? " (late)" : "") +
             (mark.alike.empty() ? "" : " (alike)");
    return qt(marks_table({"", "", "", {mark}}).rows.front().at(column));
  }

  static QString points_tip(const Mark& mark) {
    const QString whose = mark.teachers_points ? " You set these points. " : " ";
    return (text(mark, points) + whose + qt(points_note(mark))).trimmed();
  }

  /// Those without a figure sort as the slowest.
  static QVariant sort_key(const Mark& mark, int column) {
    constexpr double last = std::numeric_limits<double>::max();
    if (column == points) return mark.points().value_or(-1);
    if (column == time) return mark.measurement ? Seconds(mark.time()).count() : last;
    if (column == speedup) return mark.speedup.value_or(0);
    if (column == rank) return mark.rank > 0 ? mark.rank : last;
    if (column == status) return static_cast<int>(mark.status);
    if (column == unchecked) return qt(unchecked_ids(mark));
    return qt(column == student ? mark.student : mark.reason);
  }

  [[nodiscard]] QVariant alignment(int column) const {
    const bool is_figure = columns_.at(column).align == Align::right;
    return ((is_figure ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
  }

  [[nodiscard]] QColor ink(const Mark& mark, int column) const {
    const Theme theme = Theme::matching(view_.palette());
    if (!mark.is_final()) return theme.faint_ink;
    if (column == unchecked) return theme.bad;
    if (column == points && !points_note(mark).empty()) return theme.bad;
    if (column != status) return theme.ink;
    return mark.status == Status::passed || mark.status == Status::checked ? theme.good : theme.bad;
  }

  const QWidget& view_;
  Gradebook gradebook_;
  std::vector<Column> columns_ = marks_table({}).columns;
};

GradebookTable::GradebookTable() : rows_(new GradebookModel(this)) {
  setObjectName("marks-table");
  setAccessibleName("Gradebook");
  sorted_->setSourceModel(rows_);
  sorted_->setSortRole(Qt::UserRole);
  sorted_->setSortCaseSensitivity(Qt::CaseInsensitive);
  setModel(sorted_);
  horizontalHeader()->setSortIndicator(GradebookModel::student, Qt::AscendingOrder);
  horizontalHeader()->setHighlightSections(false);
  setSortingEnabled(true);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() * 8 / 5);
  setShowGrid(false);
  setAlternatingRowColors(true);
  setWordWrap(false);
  setTabKeyNavigation(false);
  setSelectionBehavior(SelectRows);
  setSelectionMode(SingleSelection);
  add_sorting_menu();
}

/// The titles cannot be reached by keyboard, but the context menu can.
void GradebookTable::add_sorting_menu() {
  setContextMenuPolicy(Qt::ActionsContextMenu);
  for (int column = 0; column < sorted_->columnCount(); ++column) {
    const QString title = sorted_->headerData(column, Qt::Horizontal).toString();
    addAction("Sort by " + title, this, [this, column] {
      const bool turns =
          sorted_->sortColumn() == column && sorted_->sortOrder() == Qt::AscendingOrder;
      sortByColumn(column, turns ? Qt::DescendingOrder : Qt::AscendingOrder);
    })->setObjectName("sort-marks-by-" + title.toLower());
  }
}

void GradebookTable::show_marks(const Gradebook& gradebook) {
  clearSelection();
  rows_->set_gradebook(gradebook);
  fit_columns();
}

void GradebookTable::show_mark(std::size_t index, const Mark& mark) {
  rows_->set_mark(static_cast<int>(index), mark);
  if (!mark.unchecked.empty()) fit_columns();
}

void GradebookTable::fit_columns() {
  setColumnHidden(GradebookModel::unchecked,
                  std::ranges::all_of(gradebook().marks,
                                      [](const Mark& mark) { return mark.unchecked.empty(); }));
  const int line = fontMetrics().height();
  for (const int column : {GradebookModel::speedup, GradebookModel::time})
    setColumnHidden(column, false);
  int room = viewport()->width();
  int column = GradebookModel::status;
  for (const char* widest :
       {"unavailable", "00.00* of 00", "000 ms", "Speed-up", "Rank", "Unchecked"}) {
    setColumnWidth(column, fontMetrics().horizontalAdvance(widest) + line * 3 / 2);
    room -= columnWidth(column++);
  }
  const int name = 11 * line;
  // Names matter more than the figures, which the leaderboard has too.
  for (const int figure : {GradebookModel::speedup, GradebookModel::time}) {
    if (room >= name * 2 / 3) break;
    room += columnWidth(figure);
    setColumnHidden(figure, true);
  }
  // A few letters of a reason are of no use, and a click on the row gives all of it.
  const bool shows_reason = room > 2 * name;
  setColumnHidden(GradebookModel::reason, !shows_reason);
  setColumnWidth(GradebookModel::student, shows_reason ? name : std::max(room, name / 2));
  if (shows_reason) setColumnWidth(GradebookModel::reason, room - name);
}

void GradebookTable::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  fit_columns();
}

const Gradebook& GradebookTable::gradebook() const { return rows_->gradebook(); }

const Mark* GradebookTable::chosen() const {
  const QModelIndexList rows = selectionModel()->selectedRows();
  return rows.isEmpty() ? nullptr : &gradebook().marks.at(sorted_->mapToSource(rows.front()).row());
}

}  // namespace speedlab
