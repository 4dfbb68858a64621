#include "ui/panels/report/chart_tab.hpp"

#include <QVBoxLayout>

#include <algorithm>

#include "ui/charts/message_plot.hpp"
#include "ui/common/form_field.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

ChartTab::ChartTab(View view, const QString& title)
    : view_(view),
      selector_(choice_box(title.toLower() + "-selector")),
      chart_(new ChartView(title)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(selector_);
  layout->addWidget(chart_);
  selector_->setAccessibleName("Results shown in " + title);
  selector_->hide();
  connect(selector_, &QComboBox::activated, this, &ChartTab::choose);
  draw();
}

void ChartTab::show_report(std::shared_ptr<const Report> report, const ViewSettings& settings) {
  choices_ = choices_of(*report, view_, settings);
  report_ = std::move(report);
  QStringList labels;
  for (const ChartChoice& choice : choices_) labels << qt(choice.label);
  selector_->clear();
  selector_->addItems(labels);
  const qsizetype wanted = labels.indexOf(wanted_);
  selector_->setCurrentIndex(wanted >= 0 ? static_cast<int>(wanted)
                                         : static_cast<int>(first_choice(*report_, choices_)));
  selector_->setVisible(choices_.size() > 1);
  draw();
}

void ChartTab::show_chart(Chart chart) {
  choices_.clear();
  findings_.clear();
  selector_->hide();
  chart_->show_chart(std::move(chart));
}

void ChartTab::turn_page() {
  if (!choices_.empty()) choose((selector_->currentIndex() + 1) % selector_->count());
}

void ChartTab::choose_result(std::size_t result) {
  const auto found = std::ranges::find(choices_, std::optional(result), &ChartChoice::result);
  if (found != choices_.end()) choose(static_cast<int>(found - choices_.begin()));
}

void ChartTab::choose(int index) {
  selector_->setCurrentIndex(index);
  wanted_ = selector_->currentText();
  draw();
  Q_EMIT chosen();
}

std::optional<std::size_t> ChartTab::shown_result() const {
  return choices_.empty() ? std::nullopt : choices_.at(selector_->currentIndex()).result;
}

void ChartTab::draw() {
  ExplainedChart drawn = choices_.empty()
                    ? ExplainedChart{plot_message({"Nothing to show yet", "", ""}, {why_empty(view_)})}
                    : choices_.at(selector_->currentIndex()).draw();
  findings_ = std::move(drawn.findings);
  chart_->show_chart(std::move(drawn.chart));
}

}  // namespace speedlab
