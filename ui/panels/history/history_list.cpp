#include "ui/panels/history/history_list.hpp"

#include <QContextMenuEvent>
#include <QPainter>

#include "ui/common/messages.hpp"
#include "ui/panels/history/history_row.hpp"

namespace speedlab {

HistoryList::HistoryList(HistoryStore& store, const ShownReport& shown)
    : store_(store), model_(store) {
  setObjectName("history");
  setAccessibleName("History");
  setModel(&model_);
  setItemDelegate(new HistoryRow(this));
  setUniformRowHeights(true);  // Otherwise every file would be read to measure its row.
  setRootIsDecorated(false);
  setVerticalScrollMode(ScrollPerPixel);
  setHeaderHidden(true);
  setEditTriggers(NoEditTriggers);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  show_ = add_command("show-run", "&Show", [this](const auto& id) { Q_EMIT show_wanted(id); });
  add_command("compare-run", "&Compare With Shown",
              [this](const auto& id) { Q_EMIT comparison_wanted(id); });
  rerun_ =
      add_command("run-again", "Run &Again", [this](const auto& id) { Q_EMIT rerun_wanted(id); });
  add_command("rename-run", "&Rename", [this](const auto& id) {
    edit(model_.index_of(id));
  })->setShortcut(Qt::Key_F2);
  add_command("delete-run", "&Delete…", [this](const auto& id) {
    confirm_removal(id);
  })->setShortcut(Qt::Key_Delete);

  connect(&shown, &ShownReport::changed, this, [this, &shown](ShownReport::Change change) {
    if (change == ShownReport::Change::replaced) mark_shown(shown.id());
  });
  connect(this, &QTreeView::clicked, show_, &QAction::trigger);
  connect(selectionModel(), &QItemSelectionModel::selectionChanged, this,
          &HistoryList::enable_commands);
  enable_commands();
}

QAction* HistoryList::add_command(const QString& name, const QString& title,
                                  const std::function<void(const std::string&)>& command) {
  QAction* action = addAction(title, this, [this, command] {
    const QModelIndexList selected = selectedIndexes();
    // The id is copied, since the command may move the rows.
    if (!selected.isEmpty()) command(std::string(model_.id_at(selected.front().row())));
  });
  action->setObjectName(name);
  action->setShortcutContext(Qt::WidgetShortcut);
  action->setShortcutVisibleInContextMenu(true);
  return action;
}

void HistoryList::enable_commands() {
  const bool selected = selectionModel()->hasSelection();
  for (QAction* action : actions()) action->setEnabled(selected && (action != rerun_ || !running_));
}

void HistoryList::mark_shown(const std::string& id) {
  model_.mark_shown(id);
  // Moving on would end a renaming in mid-word.
  if (state() != EditingState) setCurrentIndex(model_.index_of(id));
}

void HistoryList::set_running(bool running) {
  running_ = running;
  enable_commands();
}

void HistoryList::confirm_removal(const std::string& id) {
  confirm(this, "Delete “" + model_.index_of(id).data().toString() + "” from the history?",
          "&Delete", [this, id] { store_.remove(id); });
}

void HistoryList::contextMenuEvent(QContextMenuEvent* event) {
  if (!selectionModel()->hasSelection()) return;
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addActions(actions());
  menu->popup(event->globalPos());
}

void HistoryList::keyPressEvent(QKeyEvent* event) {
  // Enter would otherwise reach the window, and start a run.
  if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter) {
    QTreeView::keyPressEvent(event);
  } else if (state() != EditingState) {
    setCurrentIndex(currentIndex());  // Tabbing into the list selects nothing.
    show_->trigger();
  }
}

void HistoryList::paintEvent(QPaintEvent* event) {
  QTreeView::paintEvent(event);
  if (model_.rowCount({}) > 0) return;
  QPainter painter(viewport());
  painter.setPen(palette().placeholderText().color());
  painter.drawText(viewport()->rect(), Qt::AlignCenter, "Each run is kept here");
}

}  // namespace speedlab
