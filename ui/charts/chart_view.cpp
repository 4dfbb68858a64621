#include "ui/charts/chart_view.hpp"

#include <qcustomplot.h>

#include <QToolTip>

#include <QScrollBar>
#include "ui/charts/bar_links.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

ChartView::ChartView(const QString& name) : plot_(new QCustomPlot) {
  setObjectName(name.toLower() + "-chart");
  setAccessibleName(name + " chart");
  setFrameShape(QFrame::NoFrame);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setWidget(plot_);
}

void ChartView::show_chart(Chart chart) {
  chart_ = std::move(chart);
  redraw();
}

BarLinks& ChartView::add_bar_links(std::function<bool(const Job&)> wants) {
  return *(links_ = new BarLinks(*plot_, *this, std::move(wants)));
}

double ChartView::least_em() const { return scrolls_ ? std::max(13, fontInfo().pixelSize()) : 4; }

void ChartView::redraw() {
  drawn_for_.reset();
  if (!chart_ || !isVisible()) return;
  drawn_for_ = {maximumViewportSize(), devicePixelRatioF()};
  const auto draw = [&](QSize size) {
    canvas_.emplace(*plot_, size, Theme::matching(palette()), least_em());
    if (links_ != nullptr) links_->ask_for_room(*canvas_);
    chart_(*canvas_);
    return canvas_->needed_height();
  };
  // Sized from the whole view, so that a scroll bar which comes or goes cannot change the outcome.
  QSize size = maximumViewportSize();
  if (draw(size) > size.height()) {
    size.rwidth() -= verticalScrollBar()->sizeHint().width();
    size.setHeight(draw(size));
    draw(size);
  }
  plot_->resize(size);
  plot_->setBufferDevicePixelRatio(devicePixelRatioF());
  plot_->replot(QCustomPlot::rpQueuedRefresh);
  if (links_ != nullptr) links_->take_room(*canvas_);

  QStringList words;
  for (const PlacedText& text : canvas_->texts())
    words << QString(text.text).replace(QChar::Nbsp, ' ');
  setAccessibleDescription(words.join(' '));
}

bool ChartView::viewportEvent(QEvent* event) {
  const bool handled = QScrollArea::viewportEvent(event);
  const QEvent::Type type = event->type();
  // A view that comes into sight gets several such events, and laying out its text is costly.
  const bool has_new_room = (type == QEvent::Resize || type == QEvent::Show) &&
                            drawn_for_ != std::pair(maximumViewportSize(), devicePixelRatioF());
  if (has_new_room || type == QEvent::PaletteChange) redraw();
  return handled;
}

bool ChartView::eventFilter(QObject* watched, QEvent* event) {
  if (watched == plot_ && event->type() == QEvent::ToolTip && canvas_) {
    const auto& help = dynamic_cast<const QHelpEvent&>(*event);
    QToolTip::showText(help.globalPos(), plain_tooltip(canvas_->tooltip_at(help.pos())), plot_);
    return true;
  }
  if (watched == plot_ && event->type() == QEvent::MouseButtonDblClick) {
    redraw();  // Undoes a zoom.
    return true;
  }
  // QCustomPlot keeps the wheel even where nothing zooms.
  if (watched == plot_ && event->type() == QEvent::Wheel && !plot_->interactions()) {
    return QCoreApplication::sendEvent(verticalScrollBar(), event);
  }
  return QScrollArea::eventFilter(watched, event);
}

}  // namespace speedlab
