#include "ui/panels/code/file_bars.hpp"

#include <QVBoxLayout>

#include "compute/base/errors.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/charts/report_charts.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

FileBars::FileBars() : reasons_(plain_label()) {
  reasons_->setObjectName("file-reasons");
  reasons_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  reasons_->setMargin(4);
  // Otherwise it would be drawn at no size, before the first layout.
  chart_->setMinimumSize(QSize(8, 4) * fontMetrics().height());
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(chart_, 1);
  layout->addWidget(reasons_);
}

void FileBars::show_report(std::shared_ptr<const Report> report) {
  if (std::exchange(report_, std::move(report)) != report_ && isVisible()) draw();
}

void FileBars::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  draw();
}

void FileBars::draw() {
  constexpr std::size_t most_lines = 3;  // The tooltip has all.
  ExplainedChart drawn{
      plot_message({}, {"Run draws this file's time, beside that of any code to beat."})};
  if (report_) {
    latest_ = *report_;
    std::erase_if(latest_.results, [](const Result& result) { return result.job.attempt > 0; });
    try {
      const FirstChart first = first_chart(latest_, natural_view(latest_));
      drawn = {first.chart, first.explanation};
    } catch (const InputError& error) {
      drawn = {plot_message({}, {error.what()})};
    }
  }
  chart_->show_chart(drawn.chart);
  std::vector<std::string> lines = drawn.explanation.lines;
  reasons_->setToolTip(lines.size() > most_lines ? plain_tooltip(qt_lines(lines)) : "");
  lines.resize(std::min(lines.size(), most_lines));
  lines.insert(lines.end(), drawn.explanation.warnings.begin(), drawn.explanation.warnings.end());
  reasons_->setText(qt_lines(lines));
  reasons_->setVisible(!lines.empty());
}

}  // namespace speedlab
