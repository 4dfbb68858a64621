#include "ui/view_tab.hpp"

#include <QVBoxLayout>

#include <algorithm>

#include "ui/charts/message_plot.hpp"
#include "ui/form/field.hpp"
#include "ui/qt_text.hpp"

namespace speedlab {

ViewTab::ViewTab(View view, const QString& title)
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
  connect(selector_, &QComboBox::activated, this, &ViewTab::choose);
  draw();
}

void ViewTab::show_report(std::shared_ptr<const Report> report, const ViewSettings& settings) {
  choices_ = choices_of(*report, view_, settings);
  report_ = std::move(report);
  QStringList labels;
  for (const ViewChoice& choice : choices_) labels << qt(choice.label);
  selector_->clear();
  selector_->addItems(labels);
  const qsizetype wanted = labels.indexOf(wanted_);
  selector_->setCurrentIndex(wanted >= 0 ? static_cast<int>(wanted)
                                         : static_cast<int>(first_choice(*report_, choices_)));
  selector_->setVisible(choices_.size() > 1);
  draw();
}

void ViewTab::show_chart(Chart chart) {
  choices_.clear();
  findings_.clear();
  selector_->hide();
  chart_->show_chart(std::move(chart));
}

void ViewTab::turn_page() {
  if (!choices_.empty()) choose((selector_->currentIndex() + 1) % selector_->count());
}

void ViewTab::choose_result(std::size_t result) {
  const auto found = std::ranges::find(choices_, std::optional(result), &ViewChoice::result);
  if (found != choices_.end()) choose(static_cast<int>(found - choices_.begin()));
}

void ViewTab::choose(int index) {
  selector_->setCurrentIndex(index);
  wanted_ = selector_->currentText();
  draw();
  Q_EMIT chosen();
}

std::optional<std::size_t> ViewTab::shown_result() const {
  return choices_.empty() ? std::nullopt : choices_.at(selector_->currentIndex()).result;
}

void ViewTab::draw() {
  Drawn drawn = choices_.empty()
                    ? Drawn{plot_message({"Nothing to show yet", "", ""}, {why_empty(view_)})}
                    : choices_.at(selector_->currentIndex()).draw();
  findings_ = std::move(drawn.findings);
  chart_->show_chart(std::move(drawn.chart));
}

}  // namespace speedlab
