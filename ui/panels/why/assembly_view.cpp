#include "ui/panels/why/assembly_view.hpp"

#include <QApplication>
#include <QHeaderView>
#include <QTimer>
#include <QVBoxLayout>

#include <algorithm>
#include <array>

#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"
#include "ui/panels/why/line_words.hpp"

namespace speedlab {

class AssemblyModel final : public QAbstractTableModel {
 public:
  enum Column { share_column, line_column, text_column };

  using QAbstractTableModel::QAbstractTableModel;

  void show(std::shared_ptr<const Explained> explained) {
    beginResetModel();
    explained_ = std::move(explained);
    marked_ = {};
    endResetModel();
  }

  void mark(const SourceLine& place) {
    marked_ = place;
    if (!all().empty()) Q_EMIT dataChanged(index(0, 0), index(rowCount({}) - 1, text_column));
  }

  [[nodiscard]] const SourceLine& marked() const { return marked_; }
  [[nodiscard]] bool is_marked(const Instruction& one) const {
    return marked_.line > 0 && one.place == marked_;
  }

  [[nodiscard]] std::span<const Instruction> all() const {
    return explained_ ? std::span(explained_->diagnosis.assembly) : std::span<const Instruction>();
  }

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : static_cast<int>(all().size());
  }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return 3; }

  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation,
                                    int role) const override {
    constexpr std::array titles{"Time", "Line", "Instruction"};
    if (orientation != Qt::Horizontal) return {};
    if (role == Qt::TextAlignmentRole) return alignment_of(section);
    return role == Qt::DisplayRole ? titles.at(section) : QVariant();
  }

  [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
    const Instruction& one = all()[cell.row()];
    const Theme theme = Theme::matching(QApplication::palette());
    switch (role) {
      case Qt::DisplayRole:
        return text_of(one, cell.column());
      case Qt::TextAlignmentRole:
        return alignment_of(cell.column());
      case Qt::FontRole:
        return font_of(one.is_in_hot_loop && cell.column() == text_column);
      case Qt::ToolTipRole:
        return plain_tooltip((one.place.line > 0 ? line_title(one.place) + ": " : "") +
                             text_of(one, text_column));
      case Qt::ForegroundRole:
        return one.is_in_hot_loop || cell.column() == share_column ? theme.ink : theme.faint_ink;
      case Qt::BackgroundRole:
        if (cell.column() == share_column && !share_figure(one.share).isEmpty())
          return theme.heat(one.share, false);
        return is_marked(one) ? theme.tint(theme.accent, 0.18F) : QVariant();
      default:
        return {};
    }
  }

 private:
  static QString text_of(const Instruction& one, int column) {
    if (column == share_column) return share_figure(one.share);
    if (column == text_column) return qt(one.text).replace('\t', ' ');
    if (one.place.line < 1) return {};
    // A header's line must not pass for the file's own. The tooltip names the header.
    return (one.place.header.empty() ? "" : "h") + QString::number(one.place.line);
  }

  static QVariant alignment_of(int column) {
    if (column == line_column) return Qt::AlignCenter;  // Clear of the address beside it.
    return ((column == text_column ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter).toInt();
  }

  static QFont font_of(bool is_bold) {
    QFont font = code_font();
    font.setBold(is_bold);
    return font;
  }

  std::shared_ptr<const Explained> explained_;
  SourceLine marked_;
};

AssemblyView::AssemblyView(const QString& name)
    : model_(new AssemblyModel(this)), summary_(plain_label()) {
  setObjectName(name + "-assembly-view");
  summary_->setObjectName(name + "-assembly-summary");
  summary_->setMargin(fontMetrics().height() / 4);
  summary_->setMinimumWidth(1);  // A long name must not widen the window.
  table_->setObjectName(name + "-assembly");
  table_->setAccessibleName("Assembly");
  table_->setModel(model_);
  table_->setSelectionBehavior(QTableView::SelectRows);
  table_->setSelectionMode(QTableView::SingleSelection);
  table_->setShowGrid(false);
  table_->setWordWrap(false);
  table_->setTabKeyNavigation(false);
  table_->verticalHeader()->hide();
  const QFontMetrics code(code_font());
  table_->verticalHeader()->setMinimumSectionSize(code.height());
  table_->verticalHeader()->setDefaultSectionSize(code.height() + 2);
  table_->horizontalHeader()->setHighlightSections(false);
  table_->horizontalHeader()->setStretchLastSection(true);
  for (const int column : {AssemblyModel::share_column, AssemblyModel::line_column})
    table_->setColumnWidth(column, code.horizontalAdvance("000000"));
  setFocusProxy(table_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(table_, 1);
  layout->addWidget(summary_);  // Below, where a second line of it moves no row under the mouse.

  connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
          [this](const QItemSelection& chosen) {
            if (!chosen.isEmpty()) choose_row(chosen.front().topLeft(), false);
          });
  connect(table_, &QTableView::activated, this,
          [this](const QModelIndex& row) { choose_row(row, true); });
}

void AssemblyView::show_assembly(std::shared_ptr<const Explained> explained) {
  model_->show(std::move(explained));
  if (has_assembly()) choose_line(std::ranges::max(model_->all(), {}, &Instruction::share).place);
}

bool AssemblyView::has_assembly() const { return !model_->all().empty(); }

void AssemblyView::set_stale(bool is_stale) {
  is_stale_ = is_stale;
  describe();
}

void AssemblyView::choose_line(const SourceLine& place) {
  table_->clearSelection();
  model_->mark(place);
  describe();
  scroll_to_marked();
}

void AssemblyView::choose_row(const QModelIndex& row, bool wants_to_edit) {
  const SourceLine place = model_->all()[row.row()].place;
  model_->mark(place);
  describe();
  if (place.line > 0) Q_EMIT line_chosen(place, wants_to_edit);
}

const SourceLine& AssemblyView::marked_line() const { return model_->marked(); }

std::vector<int> AssemblyView::marked_rows() const {
  std::vector<int> rows;
  for (int row = 0; row < model_->rowCount({}); ++row) {
    if (model_->is_marked(model_->all()[row])) rows.push_back(row);
  }
  return rows;
}

void AssemblyView::describe() {
  const std::vector<int> rows = marked_rows();
  QString words = "Choose a line of the source to mark its instructions.";
  if (model_->marked().line > 0) {
    words = line_title(model_->marked()) + " became " +
            (rows.empty() ? "no instruction of its own"
                          : qt(count_of(std::ssize(rows), "instruction"))) +
            '.';
  }
  summary_->setText(words +
                    (is_stale_ ? " This is from before your change." : " Hot loops are bold."));
}

void AssemblyView::scroll_to_marked() {
  const std::vector<int> rows = marked_rows();
  if (rows.empty()) return;
  const int hottest = std::ranges::max(rows, {}, [&](int row) { return model_->all()[row].share; });
  table_->selectionModel()->setCurrentIndex(model_->index(hottest, 0),
                                            QItemSelectionModel::NoUpdate);
  table_->scrollTo(model_->index(hottest, 0), QTableView::PositionAtCenter);
}

void AssemblyView::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  // From the event loop, since the table has its height only after this event.
  if (!event->spontaneous()) QTimer::singleShot(0, this, &AssemblyView::scroll_to_marked);
  Q_EMIT sight_changed(true);
}

void AssemblyView::hideEvent(QHideEvent* event) {
  QWidget::hideEvent(event);
  Q_EMIT sight_changed(false);
}

}  // namespace speedlab
