#include "ui/charts/progress_plot.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

class ProgressPainter {
 public:
  ProgressPainter(Canvas& canvas, const QRectF& area, std::span<const Attempt> attempts)
      : canvas_(canvas), theme_(canvas.theme()), em_(canvas.em()), area_(area) {
    // Room for the baseline's name at the left, the figures above, and the numbers below.
    field_ = area.adjusted(canvas.width_of("serial", small()) + em_ / 2, 2 * em_, 0, -3.2 * em_);
    constexpr double least_column = 4.2;  // Ems: "0.012×" must fit.
    const auto fitting =
        static_cast<std::size_t>(std::max(1.0, field_.width() / em_ / least_column));
    attempts_ = attempts.last(std::min(fitting, attempts.size()));
    for (const Attempt& attempt : attempts_) {
      lowest_ = std::min(lowest_, attempt.speedup.value_or(1));
      highest_ = std::max(highest_, attempt.speedup.value_or(1));
    }
  }

  void draw() {
    stroke({field_.left(), height_of(1)}, {field_.right(), height_of(1)},
           QPen(theme_.faint_ink, 1, Qt::DashLine));
    canvas_.write({area_.left(), height_of(1) - em_, field_.left() - area_.left(), 2 * em_},
                  "serial", small());
    std::optional<std::size_t> last_timed;
    for (std::size_t index = 0; index < attempts_.size(); ++index) {
      const Attempt& attempt = attempts_[index];
      label(index);
      if (!attempt.speedup) continue;
      if (last_timed && attempts_[*last_timed].setting == attempt.setting)
        stroke(dot(*last_timed), dot(index), QPen(theme_.of(attempt.backend), em_ / 8));
      last_timed = index;
      canvas_.paint({dot(index) - QPointF(em_, em_) / 3, QSizeF(em_, em_) * 2 / 3},
                    [colour = theme_.of(attempt.backend)](QCPPainter& painter, const QRectF& box) {
                      painter.setPen(Qt::NoPen);
                      painter.setBrush(colour);
                      painter.drawEllipse(box);
                    });
    }
  }

 private:
  [[nodiscard]] TextStyle small() const { return {0.9, theme_.faint_ink}; }

  /// On a logarithmic scale, so that each doubling is the same step up.
  [[nodiscard]] double height_of(double speedup) const {
    return field_.bottom() -
           field_.height() * std::log(speedup / lowest_) / std::log(highest_ / lowest_);
  }

  [[nodiscard]] QRectF column(std::size_t index) const {
    const double width = field_.width() / static_cast<double>(attempts_.size());
    return {field_.left() + width * static_cast<double>(index), area_.top(), width, area_.height()};
  }

  [[nodiscard]] QPointF dot(std::size_t index) const {
    return {column(index).center().x(), height_of(attempts_[index].speedup.value_or(1))};
  }

  void label(std::size_t index) {
    const Attempt& attempt = attempts_[index];
    const QRectF box = column(index);
    const auto write = [&](double top, const QString& text, const TextStyle& style) {
      canvas_.write({box.left(), top, box.width(), 1.3 * em_}, text, style, Qt::AlignCenter);
    };
    write(box.bottom() - 1.3 * em_, QString("#%1").arg(attempt.number), small());
    if (attempt.speedup) {
      write(dot(index).y() - 1.8 * em_, qt(format_ratio(*attempt.speedup)), {1, theme_.ink, true});
    } else {
      write(box.bottom() - 2.6 * em_, attempt.is_faulty ? "✗" : "no time",
            {0.9, attempt.is_faulty ? theme_.bad : theme_.faint_ink});
    }
    canvas_.add_tooltip([box] { return box; },
                        {(attempt.outcome + " " + attempt.speedup_words).toStdString(),
                         attempt.setting.toStdString()});
  }

  void stroke(QPointF from, QPointF to, const QPen& pen) {
    canvas_.paint(QRectF(from, to).normalized(), [=](QCPPainter& painter, const QRectF&) {
      painter.setPen(pen);
      painter.drawLine(QLineF(from, to));
    });
  }

  Canvas& canvas_;
  const Theme& theme_;
  double em_;
  QRectF area_;
  QRectF field_;
  std::span<const Attempt> attempts_;
  double lowest_ = 1;
  double highest_ = 2;  ///< At least, so that noise does not look like progress.
};

}  // namespace

Chart plot_progress(std::vector<Attempt> attempts) {
  return [attempts = std::move(attempts)](Canvas& canvas) {
    const QRectF area =
        canvas.frame({"", "Speed-up of each attempt over the serial code of its own run", ""},
                     [&](double /*width*/) { return 9 * canvas.em(); });
    ProgressPainter(canvas, area, attempts).draw();
  };
}

}  // namespace speedlab
