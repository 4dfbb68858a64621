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
  std::vector<ChartChoice> choices = choices_of(*report, view_, settings);
  if (!report_ || report_->plan != report->plan || choices.size() != choices_.size())
    wanted_position_.reset();
  choices_ = std::move(choices);
  report_ = std::move(report);
  QStringList labels;
  for (const ChartChoice& choice : choices_) labels << qt(choice.label);
  selector_->clear();
  selector_->addItems(labels);
  selector_->setCurrentIndex(static_cast<int>(wanted_choice()));
  selector_->setVisible(choices_.size() > 1);
  draw();
}

std::size_t ChartTab::wanted_choice() const {
  const auto found = std::ranges::find(choices_, wanted_job_, &ChartChoice::job);
  if (wanted_job_ && found != choices_.end()) return found - choices_.begin();
  return wanted_position_.value_or(first_choice(*report_, choices_));
}

void ChartTab::show_chart(Chart chart) {
  choices_.clear();
  selector_->hide();
  explained_ = {std::move(chart)};
  chart_->show_chart(explained_.chart);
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
  wanted_job_ = choices_.at(index).job;
  wanted_position_ = wanted_job_ ? std::nullopt : std::optional<std::size_t>(index);
  draw();
  Q_EMIT chosen();
}

std::optional<std::size_t> ChartTab::shown_result() const {
  return choices_.empty() ? std::nullopt : choices_.at(selector_->currentIndex()).result;
}

void ChartTab::draw() {
  explained_ = choices_.empty()
                   ? ExplainedChart{plot_message(
                         {report_ ? "Nothing to show for this run" : "Nothing to show yet", "", ""},
                         {why_empty(view_)})}
                   : choices_.at(selector_->currentIndex()).draw();
  chart_->show_chart(explained_.chart);
}

}  // namespace speedlab
