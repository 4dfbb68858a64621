#include "ui/panels/help/help_window.hpp"

#include <QBoxLayout>
#include <QDesktopServices>
#include <QScreen>
#include <QScrollBar>
#include <QSplitter>
#include <QToolButton>

#include "compute/base/quantities.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

HelpWindow::HelpWindow(QWidget* parent) : QWidget(parent, Qt::Window) {
  setObjectName("help-window");
  setWindowTitle("Speedlab Help");
  contents_->setObjectName("help-contents");
  contents_->setAccessibleName("Contents");
  contents_->setHeaderHidden(true);
  hits_->setObjectName("help-hits");
  hits_->setAccessibleName("Search results");
  hits_->setWordWrap(true);
  hits_->setAlternatingRowColors(true);
  hits_->setSpacing(fontMetrics().height() / 5);
  hits_->setResizeMode(QListView::Adjust);
  hits_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  count_->setObjectName("help-count");
  fill_contents();

  auto* side = new QWidget;
  auto* column = new QVBoxLayout(side);
  column->addLayout(make_tools());
  column->addWidget(count_);
  column->addWidget(contents_);
  column->addWidget(hits_);
  auto* halves = new QSplitter;
  halves->setChildrenCollapsible(false);
  halves->addWidget(side);
  halves->addWidget(view_);
  halves->setStretchFactor(1, 1);
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->addWidget(halves);
  const int line = fontMetrics().height();
  resize(QSize(66 * line, 46 * line).boundedTo(screen()->availableSize() * 0.92));
  halves->setSizes({18 * line, width() - 18 * line});
  search();

  connect(view_, &QTextBrowser::anchorClicked, this, &HelpWindow::follow);
  connect(query_, &QLineEdit::textChanged, this, &HelpWindow::search);
  connect(query_, &QLineEdit::returnPressed, this, [this] {
    hits_->setCurrentRow(0);
    if (hits_->count() > 0) hits_->setFocus();
  });
  connect(contents_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
    if (item != nullptr) go_to(item->data(0, Qt::UserRole).toString());
  });
  const auto show_hit = [this](const QListWidgetItem* item) {
    if (item != nullptr) go_to(item->data(Qt::UserRole).toString(), sought_words());
  };
  connect(hits_, &QListWidget::currentItemChanged, this, show_hit);
  connect(hits_, &QListWidget::itemClicked, this, show_hit);
}

QLayout* HelpWindow::make_tools() {
  auto* row = new QHBoxLayout;
  row->setSpacing(2);
  const auto add_step = [&](const QString& title, const char* icon, const char* keys, int by) {
    QAction* action =
        addAction(named_icon(icon), title, QKeySequence(keys), this, [this, by] { step(by); });
    action->setObjectName("help-" + title.toLower());
    action->setToolTip(QString("%1 (%2)").arg(title, keys));
    auto* button = new QToolButton;
    button->setDefaultAction(action);
    button->setObjectName(action->objectName() + "-button");
    button->setAccessibleName(title);
    button->setAutoRaise(true);
    row->addWidget(button);
    return action;
  };
  back_ = add_step("Back", "arrow-left", "Alt+Left", -1);
  forward_ = add_step("Forward", "arrow-right", "Alt+Right", 1);
  query_->setObjectName("help-search");
  query_->setAccessibleName("Search the manual");
  query_->setPlaceholderText("Search the manual");
  query_->setClearButtonEnabled(true);
  for (QToolButton* clear : query_->findChildren<QToolButton*>()) clear->setAccessibleName("Clear");
  row->addWidget(query_, 1);
  addAction("Search", QKeySequence("Ctrl+F"), this, [this] {
    query_->setFocus();
    query_->selectAll();
  });
  addAction("Close", this, &QWidget::close)->setShortcuts({Qt::Key_Escape, QKeySequence("Ctrl+W")});
  return row;
}

void HelpWindow::fill_contents() {
  QTreeWidgetItem* page = nullptr;
  for (const ManualSection& section : sections_) {
    auto* item = new QTreeWidgetItem({section.heading});
    item->setData(0, Qt::UserRole, section.address());
    item->setSizeHint(0, QSize(0, fontMetrics().height() * 3 / 2));
    if (section.level == 1 || page == nullptr) {
      contents_->addTopLevelItem(item);
      page = item;
    } else {
      page->addChild(item);
    }
  }
}

void HelpWindow::open(const QString& address) {
  show();  // Only now has the page its width, which decides where a heading lies.
  raise();
  activateWindow();
  query_->clear();
  go_to(address);
  view_->setFocus();
}

void HelpWindow::go_to(const QString& address, const QStringList& words) {
  if (manual_markdown(address.section('#', 0, 0)).isEmpty()) return;
  if (visit_ >= 0) visits_.at(visit_).scrolled = view_->verticalScrollBar()->value();
  if (visit_ < 0 || visits_.at(visit_).address != address) {
    visits_.resize(++visit_);
    visits_.push_back({address});
  }
  show_visit(words);
}

void HelpWindow::step(int by) {
  visits_.at(visit_).scrolled = view_->verticalScrollBar()->value();
  visit_ += by;
  show_visit({});
  view_->verticalScrollBar()->setValue(visits_.at(visit_).scrolled);
}

void HelpWindow::show_visit(const QStringList& words) {
  const QString address = visits_.at(visit_).address;
  view_->show_address(address, words);
  back_->setEnabled(visit_ > 0);
  forward_->setEnabled(visit_ + 1 < std::ssize(visits_));
  const QSignalBlocker quiet(contents_);
  for (QTreeWidgetItemIterator item(contents_); *item != nullptr; ++item) {
    if ((*item)->data(0, Qt::UserRole) == address) contents_->setCurrentItem(*item);
  }
}

void HelpWindow::follow(const QUrl& link) {
  if (link.scheme() == "https") {
    QDesktopServices::openUrl(link);
  } else {
    const QString page = link.path().isEmpty() ? view_->page() : link.path();
    go_to(link.hasFragment() ? page + '#' + link.fragment() : page);
  }
}

QStringList HelpWindow::sought_words() const {
  return query_->text().split(' ', Qt::SkipEmptyParts);
}

void HelpWindow::search() {
  const QStringList words = sought_words();
  const QSignalBlocker quiet(hits_);
  hits_->clear();
  for (const auto& [section, excerpt] : search_manual(sections_, words)) {
    const QString title =
        section->level == 1 ? section->heading : section->page_title + " › " + section->heading;
    auto* item = new QListWidgetItem(title + '\n' + excerpt, hits_);
    item->setData(Qt::UserRole, section->address());
  }
  count_->setText(hits_->count() == 0 ? "No section has all of these words."
                                      : "Found in " + qt(count_of(hits_->count(), "section")));
  count_->setVisible(!words.isEmpty());
  hits_->setVisible(!words.isEmpty());
  contents_->setVisible(words.isEmpty());
}

}  // namespace speedlab
