#include "ui/window/side_panel.hpp"

#include <QLayout>
#include <QScrollArea>
#include "ui/common/labelled_button.hpp"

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

QList<QWidget*> focusable_on(const QWidget* page) {
  QList<QWidget*> widgets;
  collect_focusable(*qobject_cast<const QScrollArea*>(page)->widget()->layout(), widgets);
  return widgets;
}

}  // namespace

SidePanel::SidePanel() {
  setObjectName("side-panel");
  setFixedWidth(fontMetrics().horizontalAdvance('0') * 31);
  hide();
}

QToolButton* SidePanel::add_page(const QString& name, const QString& title, const QIcon& icon,
                                 QWidget* content) {
  auto* scroller = new QScrollArea;  // For a very large font, or a lab with many options.
  scroller->setObjectName(name + "-page");
  scroller->setWidget(content);
  scroller->setWidgetResizable(true);
  scroller->setFrameShape(QFrame::NoFrame);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  addWidget(scroller);

  auto* button = labelled_button("open-" + name, QString(title).remove('&'));
  button->setProperty("page", name);
  button->setText(title);
  button->setIcon(icon);
  button->setCheckable(true);
  connect(button, &QToolButton::clicked, this, [this, name, scroller](bool open) {
    open_page(open ? name : QString());
    if (open) focusable_on(scroller).front()->setFocus();
  });
  buttons_ << button;
  return button;
}

void SidePanel::open_page(const QString& name) {
  page_.clear();
  for (int index = 0; index < count(); ++index) {
    const bool is_wanted = buttons_[index]->property("page") == name;
    buttons_[index]->setChecked(is_wanted);
    if (!is_wanted) continue;
    setCurrentIndex(index);
    page_ = name;
  }
  setVisible(!page_.isEmpty());
}

void SidePanel::reveal(QWidget& field) {
  for (int index = 0; index < count(); ++index) {
    auto* scroller = qobject_cast<QScrollArea*>(widget(index));
    if (!scroller->isAncestorOf(&field)) continue;
    open_page(buttons_[index]->property("page").toString());
    scroller->ensureWidgetVisible(&field);
  }
}

void SidePanel::give_way(bool away) { setVisible(!away && !page_.isEmpty()); }

QList<QWidget*> SidePanel::tab_stops() const {
  QList<QWidget*> widgets;
  for (int index = 0; index < count(); ++index)
    widgets << buttons_[index] << focusable_on(widget(index));
  return widgets;
}

}  // namespace speedlab
