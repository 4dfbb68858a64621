#include "ui/charts/fitted_chart.hpp"

#include <qcustomplot.h>

namespace speedlab {

FittedChart::FittedChart(const QString& name, Chart chart) : ChartView(name) {
  QSizePolicy policy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  policy.setHeightForWidth(true);
  setSizePolicy(policy);
  setFocusPolicy(Qt::NoFocus);
  setAttribute(Qt::WA_TransparentForMouseEvents);  // The wheel is the page's.
  show_chart(std::move(chart));
}

int FittedChart::heightForWidth(int width) const {
  if (width != fitted_.width()) {
    QCustomPlot trial;
    Canvas measured(trial, {width, QWIDGETSIZE_MAX}, Theme::matching(palette()), least_em());
    chart()(measured);
    fitted_ = {width, measured.needed_height()};
  }
  return fitted_.height();
}

}  // namespace speedlab
