#include "ui/window/side_panel.hpp"

#include <QAction>
#include <QLabel>
#include <QScrollArea>

namespace speedlab {
namespace {

/// A layout's focusable widgets in reading order.
void collect_focusable(const QLayout& layout, QList<QWidget*>& widgets) {
  for (int index = 0; index < layout.count(); ++index) {
    QLayoutItem* item = layout.itemAt(index);
    QWidget* widget = item->widget();
    if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0) {
      widgets << widget;
    } else if (const QLayout* inner = widget != nullptr ? widget->layout() : item->layout()) {
      collect_focusable(*inner, widgets);
    }
  }
}

}  // namespace

SidePanel::SidePanel(PlanForm* form, QWidget* run_on, QAction& keep_previous, QWidget* history)
    : QSplitter(Qt::Vertical), form_(form), run_on_(run_on), history_(history) {
  auto* title = new QLabel("Histor&y");
  QFont bold = title->font();
  bold.setBold(true);
  title->setFont(bold);
  title->setBuddy(history);
  auto* bottom = new QWidget;
  auto* bottom_layout = new QVBoxLayout(bottom);
  bottom_layout->setContentsMargins(9, 0, 9, 0);
  bottom_layout->setSpacing(2);
  bottom_layout->addWidget(title);
  bottom_layout->addWidget(history);

  addWidget(make_top(keep_previous));
  addWidget(bottom);
  setChildrenCollapsible(false);
  setSizes({8550, 1450});
  setFixedWidth(fontMetrics().horizontalAdvance('0') * 35);
  connect(form, &PlanForm::rebuilt, this, &SidePanel::order_tabs);
  order_tabs();
}

QWidget* SidePanel::make_top(QAction& keep_previous) {
  auto* scroller = new QScrollArea;
  scroller->setWidget(form_);
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  connect(
      form_, &PlanForm::error_focused, scroller,
      [scroller](QWidget* field) { scroller->ensureWidgetVisible(field); }, Qt::QueuedConnection);

  run_button_->setObjectName("run");
  run_button_->setStyleSheet(
      "QPushButton { background: #0072B2; color: white; font-weight: bold; padding: 0.6em;"
      "  border: 2px solid #0072B2; border-radius: 5px; margin: 4px 9px; }"
      "QPushButton:hover, QPushButton:pressed { background: #005A8E; }"
      "QPushButton:focus { border-color: #56B4E9; }");

  keep_box_->setObjectName("keep-previous-box");
  keep_box_->setToolTip(keep_previous.toolTip());
  connect(keep_box_, &QCheckBox::toggled, &keep_previous, &QAction::setChecked);
  connect(&keep_previous, &QAction::toggled, keep_box_, &QCheckBox::setChecked);
  auto* keep_row = new QHBoxLayout;
  keep_row->setContentsMargins(9, 0, 9, 2);
  keep_row->addWidget(keep_box_);

  auto* top = new QWidget;
  auto* layout = new QVBoxLayout(top);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(scroller, 1);
  layout->addWidget(run_on_);
  layout->addWidget(run_button_);
  layout->addLayout(keep_row);
  return top;
}

void SidePanel::order_tabs() {
  QList<QWidget*> widgets;
  collect_focusable(*form_->layout(), widgets);
  collect_focusable(*run_on_->layout(), widgets);
  widgets << run_button_ << keep_box_ << history_;
  for (qsizetype index = 1; index < widgets.size(); ++index) {
    setTabOrder(widgets[index - 1], widgets[index]);
  }
}

}  // namespace speedlab
