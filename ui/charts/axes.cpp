#include "ui/charts/axes.hpp"

#include <qcustomplot.h>

#include <algorithm>
#include <cmath>

#include "compute/base/quantities.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// QCustomPlot's own tickers treat a count as a wish, and their labels then collide.
class Ticker final : public QCPAxisTicker {
 public:
  Ticker(int most, TickText text, double base)
      : most_(std::max(most, 2)), text_(std::move(text)), base_(base) {}

 protected:
  QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/,
                       int /*precision*/) override {
    return qt(text_(tick));
  }

  double getTickStep(const QCPRange& range) override {
    const double least = range.size() / most_;
    const double power = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1, 2, 5}) {
      if (factor * power >= least) return factor * power;
    }
    return 10 * power;
  }

  QVector<double> createTickVector(double step, const QCPRange& range) override {
    const double powers = base_ > 0 ? std::log(range.upper / range.lower) / std::log(base_) : 0;
    if (powers < 1) return QCPAxisTicker::createTickVector(step, range);
    const int stride = static_cast<int>(std::ceil(powers / most_));
    const bool between = base_ == 10 && 3 * powers <= most_;
    const int first = static_cast<int>(std::floor(std::log(range.lower) / std::log(base_)));
    QVector<double> ticks;
    for (int power = first; power <= first + powers + 1; power += stride) {
      ticks << std::pow(base_, power);
      if (between) ticks << 2 * ticks.back() << 5 * std::pow(base_, power);
    }
    return ticks;
  }

 private:
  int most_;
  TickText text_;
  double base_;  ///< Zero for a linear axis.
};

}  // namespace

std::string time_tick(double nanoseconds) {
  return nanoseconds < 0 ? "" : format_round_duration(Duration(nanoseconds));
}

void use_linear_ticks(QCPAxis& axis, int most, TickText text) {
  axis.setTicker(QSharedPointer<Ticker>::create(most, std::move(text), 0));
}

void use_log_ticks(QCPAxis& axis, int most, TickText text, double base) {
  axis.setScaleType(QCPAxis::stLogarithmic);
  axis.setTicker(QSharedPointer<Ticker>::create(most, std::move(text), base));
}

}  // namespace speedlab
