#include "ui/panels/marking/marks_view.hpp"

#include <QHeaderView>
#include <QPainter>
#include <QScrollArea>
#include <QScrollBar>
#include <QSvgRenderer>

#include <algorithm>

#include "compute/analysis/gradebook.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {

MarksView::MarksView() {
  setObjectName("marks");
  QStringList titles;
  for (const Column& column : marks_table({}).columns) titles << qt(column.title);
  table_->setObjectName("marks-table");
  table_->setAccessibleName("Marks");
  table_->setColumnCount(static_cast<int>(titles.size()));
  table_->setHorizontalHeaderLabels(titles);
  table_->horizontalHeader()->setStretchLastSection(true);
  table_->setColumnWidth(0, 24 * fontMetrics().averageCharWidth());
  for (int column = 1; column + 1 < table_->columnCount(); ++column) {
    table_->setColumnWidth(column, 11 * fontMetrics().averageCharWidth());
  }
  table_->verticalHeader()->hide();
  table_->setWordWrap(false);
  table_->setTabKeyNavigation(false);
  table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table_->setSelectionBehavior(QAbstractItemView::SelectRows);
  table_->setSelectionMode(QAbstractItemView::SingleSelection);
  picture_->setObjectName("leaderboard");
  picture_->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
  auto* scroller = new QScrollArea;
  scroller->setWidget(picture_);
  scroller->setWidgetResizable(true);
  scroller->setBackgroundRole(QPalette::Base);
  addTab(table_, "Marks");
  addTab(scroller, "Leaderboard");
  setTabEnabled(1, false);
}

void MarksView::show_marks(const Gradebook& gradebook) {
  gradebook_ = gradebook;
  setCurrentIndex(0);
  setTabEnabled(1, !gradebook.title.empty() &&
                       std::ranges::count(gradebook.marks, Status::passed, &Mark::status) > 0);
  table_->setRowCount(static_cast<int>(gradebook.marks.size()));
  for (std::size_t index = 0; index < gradebook.marks.size(); ++index) fill_row(index);
}

void MarksView::show_mark(std::size_t index, const Mark& mark) {
  gradebook_.marks.at(index) = mark;
  fill_row(index);
}

void MarksView::fill_row(std::size_t index) {
  const Mark& mark = gradebook_.marks[index];
  const Table row = marks_table({"", "", "", {mark}});
  const Theme theme = Theme::matching(palette());
  for (int column = 0; column < std::ssize(row.columns); ++column) {
    const QString text = qt(row.rows.front()[column]);
    auto* cell = new QTableWidgetItem(text.simplified());
    cell->setToolTip(plain_tooltip(text));
    if (row.columns[column].align == Align::right)
      cell->setData(Qt::TextAlignmentRole, (Qt::AlignRight | Qt::AlignVCenter).toInt());
    if (!mark.is_final()) cell->setForeground(theme.faint_ink);
    if (mark.status == Status::wrong || mark.status == Status::failed)
      cell->setForeground(theme.bad);
    table_->setItem(static_cast<int>(index), column, cell);
  }
}

QImage MarksView::leaderboard(bool hides_names, int width) const {
  QSvgRenderer drawing(QByteArray::fromStdString(leaderboard_svg(gradebook_, hides_names)));
  const QSize size = drawing.defaultSize().expandedTo({1, 1});
  QImage image(width, std::max(1, width * size.height() / size.width()), QImage::Format_RGB32);
  image.fill(Qt::white);
  QPainter painter(&image);
  drawing.render(&painter);
  painter.end();
  return image;
}

void MarksView::show_leaderboard(bool hides_names) {
  if (!has_leaderboard()) return;
  const int room = width() - 2 * table_->verticalScrollBar()->sizeHint().width();
  QImage image = leaderboard(hides_names, qRound(room * devicePixelRatioF()));
  image.setDevicePixelRatio(devicePixelRatioF());
  picture_->setPixmap(QPixmap::fromImage(image));
}

const Mark* MarksView::chosen() const {
  const QModelIndexList rows = table_->selectionModel()->selectedRows();
  return rows.isEmpty() ? nullptr : &gradebook_.marks.at(rows.front().row());
}

}  // namespace speedlab
