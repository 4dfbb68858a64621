#include "ui/panels/report/results_table_view.hpp"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLocale>
#include <QScrollBar>

#include <algorithm>

#include "compute/analysis/results_table.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {

/// Makes a cell's text only when it is shown, so that 10,000 rows cost no more than ten.
class ResultsModel final : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  void set_report(std::shared_ptr<const Report> report) {
    beginResetModel();
    columns_ = readable_columns(*report);
    report_ = std::move(report);
    endResetModel();
  }

  [[nodiscard]] const Report* report() const { return report_.get(); }
  [[nodiscard]] Topic topic_of(int column) const { return columns_.at(column).topic; }

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return report_ && !parent.isValid() ? static_cast<int>(report_->results.size()) : 0;
  }

  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(columns_.size());
  }

  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override {
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return alignment_of(section);
    return role == Qt::DisplayRole ? qt(columns_.at(section).column.title) : QVariant();
  }

  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
    const Result& result = report_->results.at(index.row());
    switch (role) {
      case Qt::DisplayRole:
        return qt(columns_.at(index.column()).text(result));
      case Qt::TextAlignmentRole:
        return alignment_of(index.column());
      case Qt::ToolTipRole:
        return plain_tooltip(qt(topic_of(index.column()) == Topic::runs_on
                                    ? columns_.at(index.column()).text(result)
                                    : result.message));
      case Qt::ForegroundRole:
        if (topic_of(index.column()) == Topic::unchecked) return colour_of(Status::wrong);
        return topic_of(index.column()) == Topic::check ? colour_of(result.status()) : QVariant();
      default:
        return {};
    }
  }

 private:
  [[nodiscard]] QVariant alignment_of(int column) const {
    if (topic_of(column) == Topic::check) return Qt::AlignCenter;  // Clear of the answer beside it.
    const bool right = columns_.at(column).column.align == Align::right;
    return ((right ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter).toInt();
  }

  static QColor colour_of(Status status) {
    const Theme theme = Theme::matching(QApplication::palette());
    if (status == Status::passed) return theme.good;
    return status == Status::wrong || status == Status::failed ? theme.bad : theme.faint_ink;
  }

  std::shared_ptr<const Report> report_;
  std::vector<ResultColumn> columns_;
};

ResultsTableView::ResultsTableView() : model_(new ResultsModel(this)) {
  setObjectName("results");
  setAccessibleName("Results");
  setModel(model_);
  setSelectionBehavior(SelectRows);
  setShowGrid(false);
  setAlternatingRowColors(true);
  setWordWrap(false);
  setTextElideMode(Qt::ElideMiddle);
  setTabKeyNavigation(false);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 6);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setResizeContentsPrecision(100);
}

void ResultsTableView::show_report(std::shared_ptr<const Report> report) {
  const int scrolled = verticalScrollBar()->value();
  model_->set_report(std::move(report));
  fit_columns();
  verticalScrollBar()->setValue(scrolled);
}

void ResultsTableView::keyPressEvent(QKeyEvent* event) {
  if (!event->matches(QKeySequence::Copy) || model_->report() == nullptr) {
    QTableView::keyPressEvent(event);
    return;
  }
  std::vector<int> rows;
  for (const QModelIndex& row : selectionModel()->selectedRows()) rows.push_back(row.row());
  std::ranges::sort(rows);
  if (rows.size() == 1) rows.clear();  // The click that gives the table the focus selects a row.
  copy_results(*model_->report(), rows);
}

void ResultsTableView::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  fit_columns();
}

void ResultsTableView::fit_columns() {
  const int note = model_->columnCount({}) - 1;
  if (note < 0) return;
  int room = maximumViewportSize().width() - verticalScrollBar()->sizeHint().width();
  for (int column = 0; column < note; ++column) {
    showColumn(column);
    resizeColumnToContents(column);
    setColumnWidth(column, columnWidth(column) + fontMetrics().averageCharWidth());
    room -= columnWidth(column);
  }
  // The answer and its check must stay in sight. The chart's tooltips have what is dropped.
  for (const Topic topic :
       {Topic::copies, Topic::runs, Topic::spread, Topic::kernel, Topic::mean}) {
    for (int column = 0; column < note && room < 0; ++column) {
      if (model_->topic_of(column) != topic) continue;
      room += columnWidth(column);
      hideColumn(column);
    }
  }
  for (int column = 0; column < note && room < 0; ++column) {
    if (model_->topic_of(column) != Topic::runs_on) continue;
    const int least = 16 * fontMetrics().averageCharWidth();
    setColumnWidth(column, std::max(columnWidth(column) + room, least));
  }
  setColumnHidden(note, room < 8 * fontMetrics().averageCharWidth());
  horizontalHeader()->setStretchLastSection(true);
}

/// A spreadsheet reads pasted numbers in the desktop's locale: in German, 1.234 is over a thousand.
static void use_decimal_commas(Table& table) {
  for (std::vector<std::string>& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (table.columns[column].align == Align::right) std::ranges::replace(row[column], '.', ',');
    }
  }
}

void copy_results(const Report& report, const std::vector<int>& rows) {
  Table all = data_table(report);
  if (QLocale().decimalPoint() == ",") use_decimal_commas(all);
  Table chosen{all.columns, {}};
  for (const int row : rows) chosen.rows.push_back(all.rows.at(row));
  QApplication::clipboard()->setText(qt(to_tsv(rows.empty() ? all : chosen)));
}

}  // namespace speedlab
