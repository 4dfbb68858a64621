#include "ui/charts/canvas.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>

#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// Draws all of a chart's free text, between the grid and the data.
class TextItem final : public QCPAbstractItem {
 public:
  explicit TextItem(QCustomPlot* plot) : QCPAbstractItem(plot) {
    setClipToAxisRect(false);
    setLayer("grid");
  }

  double selectTest(const QPointF& /*position*/, bool /*only_selectable*/,
                    QVariant* /*details*/) const override {
    return -1;
  }

  std::vector<PlacedText> texts;
  std::vector<std::pair<QRectF, Drawing>> drawings;
  QColor paper;

 protected:
  void draw(QCPPainter* painter) override {
    for (const auto& [box, drawing] : drawings) drawing(*painter, box);
    for (const PlacedText& text : texts) {
      painter->setFont(text.font);
      // Grid lines would strike through the words.
      painter->fillRect(painter->boundingRect(text.box, text.alignment, text.text), paper);
      painter->setPen(text.colour);
      painter->drawText(text.box, text.alignment | Qt::TextDontClip, text.text);
    }
  }
};

constexpr int wrapping = Qt::TextWordWrap;

}  // namespace

Canvas::Canvas(QCustomPlot& plot, QSize size, Theme theme, double least_em)
    : plot_(plot), size_(size), theme_(theme), least_em_(least_em), em_(least_em) {
  plot.clearPlottables();
  plot.clearItems();
  plot.plotLayout()->clear();
  plot.setBackground(theme_.paper);
  plot.setAutoAddPlottableToLegend(false);
  plot.setPlottingHint(QCP::phCacheLabels, false);  // Cached labels are bitmaps, and look it.
  areas_ = new QCPLayoutInset;
  plot.plotLayout()->addElement(0, 0, areas_);
  auto* text = new TextItem(&plot);
  text->paper = theme_.paper;
  texts_ = &text->texts;
  drawings_ = &text->drawings;
  plot.setInteractions({});
}

QFont Canvas::font_of(const TextStyle& style) const {
  QFont font;
  font.setFamilies({"Inter", font.family()});
  if (style.code) font = code_font();
  font.setPixelSize(static_cast<int>(std::lround(style.size * em_)));
  font.setWeight(style.bold ? QFont::DemiBold : QFont::Normal);
  font.setHintingPreference(QFont::PreferVerticalHinting);
  return font;
}

double Canvas::width_of(const QString& text, const TextStyle& style) const {
  return std::ceil(QFontMetricsF(font_of(style)).horizontalAdvance(text)) + 1;
}

double Canvas::height_of(const QString& text, const TextStyle& style, double width) const {
  if (text.isEmpty()) return 0;
  return QFontMetricsF(font_of(style)).boundingRect({0, 0, width, 0}, wrapping, text).height();
}

QRectF Canvas::write(const QRectF& box, const QString& text, const TextStyle& style,
                     Qt::Alignment alignment) {
  const int flags = alignment.toInt() | wrapping;
  const QFont font = font_of(style);
  const QRectF covered = QFontMetricsF(font).boundingRect(box, flags, text);
  if (!text.isEmpty()) texts_->push_back({box, text, font, style.colour, flags});
  return covered;
}

bool Canvas::reveal_next() {
  ++parts_;
  return !presentation_ || parts_ <= presentation_->revealed.value_or(parts_);
}

void Canvas::finish() {
  if (!presentation_ || presentation_->revealed.value_or(parts_) < parts_) return;
  write(finding_area_, qt(presentation_->finding), {1, theme_.of(Backend::openmp), true});
}

QRectF Canvas::frame(Captions captions, const std::function<double(double width)>& content_height,
                     const std::function<double()>& content_width) {
  if (presentation_ && !presentation_->question.empty() &&
      presentation_->question != captions.title) {
    captions.subtitle = captions.title + ". " + captions.subtitle;
    captions.title = presentation_->question;
  }
  const TextStyle title{presentation_ ? 1.3 : 1.45, theme_.ink, true};
  const TextStyle small{0.88, theme_.faint_ink};
  const auto inner_width = [&] { return size_.width() - 2.6 * em_; };
  const auto height_above = [&] {
    return 1.4 * em_ + height_of(qt(captions.title), title, inner_width()) +
           height_of(qt(captions.subtitle), small, inner_width());
  };
  const auto finding_height = [&] {
    if (!presentation_ || presentation_->finding.empty()) return 0.0;
    return height_of(qt(presentation_->finding), {1, {}, true}, inner_width()) + 0.4 * em_;
  };
  const auto height_below = [&] {
    return 1.1 * em_ + finding_height() + height_of(qt(captions.footer), small, inner_width());
  };
  const auto whole = [&] {
    return height_above() + content_height(inner_width()) + height_below();
  };

  // Room for a label, a bar and all the figures beside it. A projector trades bar for text.
  const double ems_across = presentation_ ? 44 : 56;
  em_ = std::max(least_em_, size_.width() / ems_across);
  while (em_ > least_em_ && whole() > size_.height()) em_ = std::max(least_em_, 0.96 * em_);
  // A view scrolls only downward, so what is too wide must shrink further.
  while (content_width && em_ > 4 && content_width() > inner_width()) em_ *= 0.97;
  needed_height_ = static_cast<int>(std::ceil(whole()));

  const double height = std::max(size_.height(), needed_height_);
  const QRectF page(1.3 * em_, 0.8 * em_, inner_width(), height - 1.5 * em_);
  const QRectF heading = write(page, qt(captions.title), title, Qt::AlignLeft | Qt::AlignTop);
  write(page.adjusted(0, heading.height() + 0.1 * em_, 0, 0), qt(captions.subtitle), small,
        Qt::AlignLeft | Qt::AlignTop);
  write(page, qt(captions.footer), small, Qt::AlignLeft | Qt::AlignBottom);
  finding_area_ = {page.left(), height - height_below(), page.width(), finding_height()};
  return {page.left(), height_above(), page.width(), height - height_above() - height_below()};
}

QCPAxisRect* Canvas::add_axes(const QRectF& area) {
  auto* axes = new QCPAxisRect(&plot_);
  axes->setAutoMargins(QCP::msNone);
  axes->setMargins({});
  axes->setMinimumSize(1, 1);
  // The inset layout truncates, so aim at the middle of a pixel.
  const QRectF pixels = QRectF(area.toRect()).adjusted(0.5, 0.5, 1, 1);
  areas_->addElement(axes,
                     QRectF(pixels.x() / size_.width(), pixels.y() / size_.height(),
                            pixels.width() / size_.width(), pixels.height() / size_.height()));
  for (QCPAxis* axis : axes->axes()) {
    axis->setLayer("axes");
    axis->setBasePen(Qt::NoPen);
    axis->setTickLength(0);
    axis->setSubTicks(false);
    axis->setTickLabelFont(font_of({0.88, {}}));
    axis->setTickLabelColor(theme_.faint_ink);
    axis->setTickLabelPadding(static_cast<int>(0.3 * em_));
    axis->setLabelFont(font_of({0.95, {}}));
    axis->setLabelColor(theme_.ink);
    axis->setLabelPadding(static_cast<int>(0.3 * em_));
    axis->grid()->setLayer("background");
    axis->grid()->setPen(QPen(theme_.rule, std::max(1.0, em_ / 20)));
    axis->grid()->setZeroLinePen(Qt::NoPen);
  }
  return axes;
}

void Canvas::allow_zoom(QCPAxisRect& axes, Qt::Orientations directions) {
  plot_.setInteractions(QCP::iRangeZoom | QCP::iRangeDrag);
  axes.setRangeZoom(directions);
  axes.setRangeDrag(directions);
}

void Canvas::add_tooltip(std::function<QRectF()> area, const std::vector<std::string>& lines) {
  QStringList text;
  for (const std::string& line : lines) text << qt(line);
  tooltips_.emplace_back(std::move(area), text.join('\n'));
}

QString Canvas::tooltip_at(QPointF position) const {
  const auto found = std::ranges::find_if(
      tooltips_, [&](const auto& tooltip) { return tooltip.first().contains(position); });
  return found != tooltips_.end() ? found->second : QString();
}

}  // namespace speedlab
