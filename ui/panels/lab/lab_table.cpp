#include "ui/panels/lab/lab_table.hpp"

#include <QComboBox>
#include <QHeaderView>

#include <algorithm>

#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/lab/lab_cell_delegate.hpp"

namespace speedlab {

LabTable::LabTable(LabDraft& draft, const LabRows& rows)
    : draft_(draft),
      model_(new LabTableModel(*view_, draft, rows,
                               [this](const QString& cause) { note_->show_mistake(cause); })),
      note_(new LabNote(qt("lab-" + rows.key + "-note"))) {
  set_up_view();
  heading_->setSpacing(0);
  heading_->addWidget(lab_heading(rows.title), 1);
  add_ = add_button("add", "Add a " + rows.noun, "plus-lg", [this] { add_row(); });
  add_->setText("Add");
  add_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  remove_ = add_button("remove", "Remove this " + rows.noun, "dash-lg", [this] { remove_row(); });
  up_ = add_button("up", "Move this " + rows.noun + " up", "arrow-up", [this] { move_row(-1); });
  down_ =
      add_button("down", "Move this " + rows.noun + " down", "arrow-down", [this] { move_row(1); });
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(2);
  column->addLayout(heading_);
  column->addWidget(view_, 1);
  column->addWidget(note_);
  note_->show_hint(rows.hint);
}

void LabTable::set_up_view() {
  const LabRows& rows = model_->rows();
  const int line = fontMetrics().height();
  view_->setObjectName(qt("lab-" + rows.key));
  view_->setAccessibleName(rows.title);
  view_->setModel(model_);
  view_->setItemDelegate(new LabCellDelegate(*model_));
  view_->setSelectionMode(QAbstractItemView::SingleSelection);
  view_->setEditTriggers(QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
  view_->setTabKeyNavigation(false);
  view_->setWordWrap(false);
  view_->setCornerButtonEnabled(false);
  view_->setMinimumHeight(line * 5);
  view_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  view_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  view_->verticalHeader()->setDefaultSectionSize(line * 3 / 2);
  QHeaderView& header = *view_->horizontalHeader();
  header.setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  header.setHighlightSections(false);
  for (int index = 0; const LabColumn& column : rows.columns) {
    if (column.letters == 0) header.setSectionResizeMode(index, QHeaderView::Stretch);
    header.resizeSection(index++, column.letters * fontMetrics().horizontalAdvance('0'));
  }
  const auto open_cell = [this](const QModelIndex& cell) {
    if (!cell.flags().testFlag(Qt::ItemIsEditable) || view_->indexWidget(cell) != nullptr) return;
    view_->edit(cell);
    auto* box = qobject_cast<QComboBox*>(view_->indexWidget(cell));
    if (box != nullptr && !box->isEditable()) box->showPopup();
  };
  connect(view_, &QTableView::clicked, this, open_cell);
  connect(view_, &QTableView::activated, this, open_cell);
  connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          &LabTable::enable_buttons);
}

QToolButton* LabTable::add_button(const QString& verb, const QString& name, const char* icon,
                                  const std::function<void()>& act) {
  auto* button = new QToolButton;
  button->setObjectName(view_->objectName() + "-" + verb);
  button->setAccessibleName(name);
  button->setToolTip(name);
  button->setIcon(named_icon(icon));
  button->setAutoRaise(true);
  connect(button, &QToolButton::clicked, this, act);
  heading_->addWidget(button);
  return button;
}

void LabTable::reload() {
  model_->rearrange([] {});
  enable_buttons();
}

void LabTable::enable_buttons() {
  const int row = draft_.is_locked ? -1 : view_->currentIndex().row();
  add_->setEnabled(!draft_.is_locked);
  remove_->setEnabled(row >= 0);
  up_->setEnabled(row > 0);
  down_->setEnabled(row >= 0 && row + 1 < model_->rowCount({}));
}

void LabTable::rearrange(const std::function<int()>& change) {
  const int column = std::max(0, view_->currentIndex().column());
  view_->setCurrentIndex({});
  int row = 0;
  model_->rearrange([&] { row = change(); });
  view_->setCurrentIndex(model_->index(std::min(row, model_->rowCount({}) - 1), column));
  enable_buttons();
  draft_.edited();
}

void LabTable::add_row() {
  rearrange(model_->rows().add);
  const QModelIndex name = view_->currentIndex().siblingAtColumn(0);
  view_->setFocus();
  view_->setCurrentIndex(name);
  view_->edit(name);
}

void LabTable::remove_row() {
  rearrange([this, row = view_->currentIndex().row()] {
    LabTree& group = draft_.tree[model_->rows().key];
    if (group.is_array()) {
      group.erase(row);
    } else {
      const std::string name = key_at(group, row);
      group.erase(name);
      if (member_of(draft_.tree, "smallest").contains(name)) draft_.tree["smallest"].erase(name);
    }
    return row;
  });
}

void LabTable::move_row(int step) {
  rearrange([this, step, row = view_->currentIndex().row()] {
    swap_entries(draft_.tree[model_->rows().key], row, row + step);
    return row + step;
  });
}

bool LabTable::show_mistake(const FieldError* mistake) {
  const LabRows& rows = model_->rows();
  const auto say = [&](int row, int column, const QString& subject) {
    model_->mark(row, column);
    note_->show_mistake(subject + " " + qt(mistake->fault) + ".");
    view_->setAccessibleDescription(note_->text());
    return true;
  };
  for (int row = 0; mistake != nullptr && row < model_->rowCount({}); ++row) {
    const QString number = QString::number(row + 1);
    for (int index = 0; const LabColumn& column : rows.columns) {
      for (const std::string& path : column.paths(row)) {
        if (!mistake->is_within(path)) continue;
        // Of "cases[2].set.rows", the cell's title tells all but "rows".
        const QString part = qt(mistake->path).section('.', 2).section('.', -1);
        return say(row, index,
                   "In row " + number + ", “" + (part.isEmpty() ? column.title : part) + "”");
      }
      ++index;
    }
    if (mistake->is_within(rows.key + "[" + std::to_string(row) + "]"))
      return say(row, -1, "Row " + number);
  }
  if (mistake != nullptr && mistake->is_within(rows.key)) return say(-1, -1, "This table");
  model_->mark(-1, -1);
  note_->show_hint(rows.hint);
  view_->setAccessibleDescription({});
  return false;
}

}  // namespace speedlab
