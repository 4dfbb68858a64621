#include "ui/report_pane.hpp"

#include <QVBoxLayout>

#include "compute/analysis/findings.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/workloads/catalog.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/charts/times_plot.hpp"
#include "ui/form/field.hpp"
#include "ui/qt_text.hpp"

namespace speedlab {

ReportPane::ReportPane()
    : QSplitter(Qt::Vertical), page_box_(choice_box("page")), findings_(plain_label()) {
  auto* corner = new QWidget;
  corner->setLayout(tools_);
  tools_->setContentsMargins(0, 0, 0, 2);
  tabs_->setCornerWidget(corner);
  tabs_->setAccessibleName("Views");

  auto* times_tab = new QWidget;
  auto* times_layout = new QVBoxLayout(times_tab);
  times_layout->setContentsMargins(0, 0, 0, 0);
  times_layout->setSpacing(0);
  times_layout->addWidget(page_box_);
  times_layout->addWidget(times_);
  tabs_->addTab(times_tab, "Times");
  page_box_->setAccessibleName("Results shown");
  page_box_->hide();
  connect(page_box_, &QComboBox::activated, this, &ReportPane::show_page);

  findings_->setObjectName("findings");
  findings_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  auto* details_layout = new QVBoxLayout(details_);
  details_layout->setContentsMargins(0, 2, 0, 0);
  details_layout->addWidget(findings_);
  details_layout->addWidget(table_, 1);

  addWidget(tabs_);
  addWidget(details_);
  setCollapsible(0, false);
  setSizes({6800, 3200});
  details_->hide();
}

void ReportPane::show_welcome(const Machine& machine) {
  if (report_) return;
  const CudaInfo& cuda = machine.cuda;
  std::string gpu = "Looking for a GPU…";
  if (!cuda.gpus.empty()) gpu = "CUDA will run on the " + cuda.gpus.front().name + ".";
  if (!cuda.obstacle.empty()) gpu = cuda.obstacle + " Serial and OpenMP work without it.";
  times_->show_chart(plot_message(
      {"How much faster is parallel code?", "", cpu_label(machine.cpu)},
      {"Click Run, or press F5. Speedlab solves one problem three ways: on one core, on several "
       "cores with OpenMP, and on the GPU with CUDA. It checks each answer, and draws the times.",
       "Then try a list of threads, such as 2,4,8,64, or tick Tuned to see what better code does "
       "on the same hardware.",
       gpu}));
}

void ReportPane::show_report(std::shared_ptr<const Report> report) {
  const QString shown = page_box_->currentText();
  pages_ = pages_of(*report);
  report_ = std::move(report);
  QStringList labels;
  for (const Page& page : pages_) labels << qt(page.label);
  page_box_->clear();
  page_box_->addItems(labels);
  page_box_->setCurrentText(shown);
  page_box_->setVisible(pages_.size() > 1);
  details_->show();
  table_->show_report(report_);
  show_page();
}

void ReportPane::set_time_axis(TimeAxis axis) {
  axis_ = axis;
  if (report_) show_page();
}

void ReportPane::show_page() {
  const Page& page = pages_.at(static_cast<std::size_t>(page_box_->currentIndex()));
  times_->show_chart(plot_times(times_chart(*report_, page), axis_));

  const Point& point = page.points.back();
  QStringList sentences;
  for (const std::string& sentence : findings_at(*report_, point, Baselines(*report_))) {
    sentences << qt(sentence);
  }
  if (page.points.size() > 1 && !sentences.isEmpty()) {
    sentences.front().prepend(
        qt("At " + input_label(find_workload(report_->plan.workload), point.input) + ": "));
  }
  findings_->setText(sentences.join('\n'));
}

}  // namespace speedlab
