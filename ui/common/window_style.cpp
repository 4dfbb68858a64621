#include "ui/common/window_style.hpp"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

#include "ui/common/icons.hpp"

namespace speedlab {

int WindowStyle::pixelMetric(PixelMetric metric, const QStyleOption* option,
                             const QWidget* widget) const {
  if (metric == PM_TabBarTabHSpace && widget != nullptr && widget->property(tight_tabs).toBool())
    return widget->fontMetrics().height() / 2;
  return QProxyStyle::pixelMetric(metric, option, widget);
}

void WindowStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option,
                                QPainter* painter, const QWidget* widget) const {
  if (element == PE_IndicatorTabClose) {
    if (option->state.testFlag(State_MouseOver))
      painter->fillRect(option->rect, option->palette.mid());
    named_icon("x").paint(painter, option->rect);
    return;
  }
  QProxyStyle::drawPrimitive(element, option, painter, widget);
  if (element != PE_IndicatorCheckBox && element != PE_IndicatorItemViewItemCheck) return;
  painter->save();
  painter->setPen(option->palette.color(QPalette::Disabled, QPalette::Text));
  painter->setBrush(Qt::NoBrush);
  painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
  painter->restore();
}

}  // namespace speedlab
