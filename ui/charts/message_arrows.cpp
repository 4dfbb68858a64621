#include "ui/charts/message_arrows.hpp"

#include <fmt/format.h>
#include <qcustomplot.h>

#include <algorithm>

#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// Draws all the arrows, and makes them faint where so many are in view that they would hide the
/// lanes.
class MessageItem final : public QCPAbstractItem {
 public:
  MessageItem(QCPAxisRect& axes, std::vector<TracedMessage> messages, const Theme& theme, double em)
      : QCPAbstractItem(axes.parentPlot()),
        axes_(axes),
        messages_(std::move(messages)),
        theme_(theme),
        em_(em) {
    setClipAxisRect(&axes);
  }

  double selectTest(const QPointF& /*position*/, bool /*only_selectable*/,
                    QVariant* /*details*/) const override {
    return -1;
  }

  [[nodiscard]] QLineF line_of(const TracedMessage& message) const {
    const auto point = [&](Duration time, int lane) {
      return QPointF(
          std::clamp(axes_.axis(QCPAxis::atBottom)->coordToPixel(time.count()), -1e5, 1e5),
          axes_.axis(QCPAxis::atLeft)->coordToPixel(lane + 0.5));
    };
    return {point(message.sent, message.from), point(message.received, message.to)};
  }

 protected:
  void draw(QCPPainter* painter) override {
    const QRect view = axes_.rect();
    QList<QLineF> lines;
    for (const TracedMessage& message : messages_) {
      const QLineF line = line_of(message);
      if (std::max(line.x1(), line.x2()) >= view.left() &&
          std::min(line.x1(), line.x2()) <= view.right())
        lines << line;
    }
    const double lanes = axes_.axis(QCPAxis::atLeft)->range().size();
    const double room = 1.5 * lanes * view.width() / em_;  // In arrows that stay apart.
    if (static_cast<double>(lines.size()) <= room) {
      for (const QLineF& line : lines) paint_message_arrow(*painter, line, theme_, em_);
      return;
    }
    QColor faint = theme_.ink;
    faint.setAlphaF(static_cast<float>(0.6 * room / static_cast<double>(lines.size())));
    painter->setPen(QPen(faint, 1));
    painter->drawLines(lines);
  }

 private:
  QCPAxisRect& axes_;
  std::vector<TracedMessage> messages_;
  Theme theme_;
  double em_;
};

}  // namespace

void paint_message_arrow(QPainter& painter, const QLineF& line, const Theme& theme, double em) {
  if (line.length() < 1) return;
  const auto barb = [&](double turn) {
    QLineF back(line.p2(), line.p1());
    back.setLength(std::min(0.5 * em, line.length()));
    back.setAngle(back.angle() + turn);
    return back.p2();
  };
  const QPolygonF head{line.p2(), barb(22), barb(-22)};
  const double stroke = std::max(1.0, em / 14);
  for (const auto& [colour, width] :
       {std::pair(theme.paper, 2.6 * stroke), std::pair(theme.ink, stroke)}) {
    painter.setPen(QPen(colour, width));
    painter.setBrush(colour);
    painter.drawLine(line);
    painter.drawPolygon(head);
  }
}

void draw_messages(Canvas& canvas, QCPAxisRect& axes, const std::vector<TracedMessage>& messages) {
  if (messages.empty()) return;
  auto* item = new MessageItem(axes, messages, canvas.theme(), canvas.em());
  const double reach = 0.4 * canvas.em();
  for (const TracedMessage& message : messages) {
    canvas.add_tooltip(
        [item, message, reach] {
          const QPointF middle = item->line_of(message).center();
          return QRectF(middle, middle).adjusted(-reach, -reach, reach, reach);
        },
        {fmt::format("{} from rank {} to rank {}", format_bytes(message.bytes), message.from,
                     message.to),
         fmt::format("Sent at {}, received at {}", format_duration(message.sent),
                     format_duration(message.received))});
  }
}

}  // namespace speedlab
