#include "ui/panels/code/check_panel.hpp"

#include <fmt/format.h>

#include <QVBoxLayout>

#include <algorithm>

#include "compute/analysis/check_words.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/charts/warp_plot.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {

CheckPanel::CheckPanel(const QString& name) : picture_(new ChartView("Check " + name)) {
  choice_->setObjectName("check-entries-" + name);
  choice_->setAccessibleName("Findings and counted lines");
  choice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  auto* save = new QPushButton("Export PNG…");
  save->setObjectName("check-export-" + name);
  auto* row = new QHBoxLayout;
  row->addWidget(choice_, 1);
  row->addWidget(save);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addLayout(row);
  layout->addWidget(picture_, 1);

  connect(save, &QPushButton::clicked, this, [this] { Q_EMIT export_wanted(picture_->chart()); });
  connect(choice_, &QComboBox::currentIndexChanged, this, [this](int index) {
    if (index >= 0) picture_->show_chart(entries_.at(index).chart);
  });
  connect(choice_, &QComboBox::activated, this, [this](int index) {
    if (entries_.at(index).line > 0) Q_EMIT line_chosen(entries_.at(index).line);
  });
}

void CheckPanel::add(const std::string& label, Entry entry) {
  entries_.push_back(std::move(entry));
  choice_->addItem(qt(label));
}

void CheckPanel::show_check(const CheckReport& report) {
  choice_->clear();
  entries_.clear();
  const auto place = [&](const std::string& header, int line) {
    return fmt::format("Line {}{}", line, header.empty() ? "" : " of " + header);
  };
  std::vector<std::string> summary = check_method(report);
  summary.insert(summary.begin(), check_verdict(report));
  if (!report.output.empty())
    summary.push_back("It printed this. Any time in it says nothing of its real speed.\n" +
                      report.output);
  add("Summary: " + check_verdict(report),
      {report.reason_line, 0, plot_message({"Check of " + report.file, "", ""}, summary)});

  for (const Finding& finding : report.findings) {
    const bool is_own = finding.header.empty();
    const std::string title =
        fmt::format("{}, line {}", report.file_of(finding.header), finding.line);
    add(fmt::format("{} {}: {} (finding {} of {})",
                    finding.is_fault() ? "✗" : "Warning:", place(finding.header, finding.line),
                    id_of(finding.kind), entries_.size(), report.findings.size()),
        {is_own ? finding.line : 0, is_own ? finding.other_line : 0,
         finding.collision ? plot_collision(*finding.collision, title)
                           : plot_message({title, "", ""}, {finding.message})});
  }
  std::vector<LineCost> costs = report.costs;
  const auto others = std::ranges::stable_partition(costs, is_slow);
  for (const LineCost& cost : costs) {
    add(fmt::format("{}{}: {}", place(cost.header, cost.line), is_slow(cost) ? " is slow" : "",
                    cost_sentence(cost)),
        {cost.header.empty() ? cost.line : 0, 0, plot_cost(cost, report.file_of(cost.header))});
  }
  const bool has_news = !report.findings.empty() || others.begin() != costs.begin();
  if (has_news && report.end == CheckReport::End::complete) choice_->setCurrentIndex(1);
}

void CheckPanel::choose_line(int line) {
  if (entries_.empty() || entries_.at(choice_->currentIndex()).line == line) return;
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.line == line || entry.other_line == line; });
  if (found != entries_.end()) choice_->setCurrentIndex(static_cast<int>(found - entries_.begin()));
}

}  // namespace speedlab
