#include "ui/panels/code/check_panel.hpp"

#include <fmt/format.h>

#include <QScopedValueRollback>
#include <QVBoxLayout>

#include <algorithm>
#include <array>

#include "compute/analysis/call_words.hpp"
#include "compute/analysis/check_words.hpp"
#include "ui/charts/grid_plot.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/charts/warp_plot.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// "Line 4 of tile.h", or "Whole file" where there is no line.
std::string entry_place(const std::string& header, int line) {
  if (line < 1) return header.empty() ? "Whole file" : header;
  return fmt::format("Line {}{}", line, header.empty() ? "" : " of " + header);
}

std::string entry_title(const std::string& file, int line) {
  return line < 1 ? file : fmt::format("{}, line {}", file, line);
}

Chart plot_finding(const Finding& finding, const std::optional<ShownCall>& call,
                   const std::string& title) {
  if (finding.collision) return plot_collision(*finding.collision, title);
  if (finding.kind == FindingKind::wrong && call && !call->grids.empty())
    return plot_call(*call, title, finding.message);
  return plot_message({title, "", ""}, {finding.message});
}

}  // namespace

CheckPanel::CheckPanel(const QString& name) : picture_(new ChartView("Check " + name)) {
  list_->setObjectName("check-entries-" + name);
  list_->setAccessibleName("Findings and counted lines");
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setIconSize(QSize(1, 1) * fontMetrics().height());
  save_->setObjectName("check-export-" + name);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(list_);
  layout->addWidget(picture_, 1);
  layout->addWidget(save_, 0, Qt::AlignRight);

  connect(save_, &QPushButton::clicked, this, [this] { Q_EMIT export_wanted(picture_->chart()); });
  connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
    if (row < 0) return;
    picture_->show_chart(entries_.at(row).chart);
    if (!is_following_) jump(false);
  });
  connect(list_, &QListWidget::itemClicked, this, [this] { jump(false); });
  connect(list_, &QListWidget::itemActivated, this, [this] { jump(true); });
  clear();
}

void CheckPanel::clear() {
  const QScopedValueRollback guard(is_following_, true);
  list_->clear();
  entries_.clear();
  finding_count_ = 0;
  list_->hide();
  save_->hide();
  picture_->show_chart(plot_message({}, {"Faults, warnings and slow lines are listed here."}));
}

void CheckPanel::add(const std::string& label, Entry entry) {
  constexpr int most_rows_in_sight = 6;
  const QString words = qt(label).simplified().left(1000);
  constexpr std::array icons{"x-circle-fill", "exclamation-triangle", "info-circle"};  // By weight.
  const QIcon icon =
      named_icon(icons.at(static_cast<std::size_t>(entry.weight)),
                 entry.weight == Weight::fault ? Theme::matching(palette()).bad : QColor());
  if (entry.weight != Weight::note) ++finding_count_;
  entries_.push_back(std::move(entry));
  auto* item = new QListWidgetItem(icon, words, list_);
  item->setToolTip(plain_tooltip(words));
  list_->setFixedHeight(std::min(list_->count(), most_rows_in_sight) * list_->sizeHintForRow(0) +
                        2 * list_->frameWidth() + 2);
  list_->show();
  save_->show();
}

void CheckPanel::show_check(const CheckReport& report) {
  clear();
  std::vector<std::string> summary = check_method(report);
  summary.insert(summary.begin(), check_verdict(report));
  if (!report.output.empty())
    summary.push_back("It printed this. Any time in it says nothing of its real speed.\n" +
                      prints_text(report.output));
  add("Summary: " + check_verdict(report),
      {Weight::note, "", report.reason_line, 0,
       plot_message({"Check of " + report.file, "", ""}, summary)});
  add_diagnostics(report.file, report.errors);

  for (const Finding& finding : report.findings) {
    const std::string title = entry_title(report.file_of(finding.header), finding.line);
    add(fmt::format("{}: {}. {}", entry_place(finding.header, finding.line), id_of(finding.kind),
                    finding.message),
        {finding.is_fault() ? Weight::fault : Weight::warning, finding.header, finding.line,
         finding.other_line, plot_finding(finding, report.call, title)});
  }
  std::vector<LineCost> costs = report.costs;
  std::ranges::stable_partition(costs, is_slow);
  for (const LineCost& cost : costs) {
    add(fmt::format("{}{}: {}", entry_place(cost.header, cost.line),
                    is_slow(cost) ? " is slow" : "", cost_sentence(cost)),
        {is_slow(cost) ? Weight::warning : Weight::note, cost.header, cost.line, 0,
         plot_cost(cost, report.file_of(cost.header))});
  }
  show_row(finding_count_ > 0 && report.end == CheckReport::End::complete ? 1 : 0);
}

void CheckPanel::show_diagnostics(const std::string& file,
                                  const std::vector<Diagnostic>& diagnostics,
                                  const std::optional<ShownCall>& failing) {
  clear();
  const bool has_grids = failing && !failing->grids.empty();
  // A wrong answer may have no line. A fault that has one may be its cause, and shows it too.
  if (has_grids && std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) == 0) {
    const std::string words = call_headline(*failing);
    add(words, {Weight::fault, "", 0, 0, plot_call(*failing, file, words)});
  }
  add_diagnostics(file, diagnostics, has_grids ? &*failing : nullptr);
  if (!entries_.empty()) show_row(0);
}

void CheckPanel::add_diagnostics(const std::string& file,
                                 const std::vector<Diagnostic>& diagnostics,
                                 const ShownCall* failing) {
  for (const Diagnostic& one : diagnostics) {
    const std::string title = entry_title(one.header.empty() ? file : one.header, one.line);
    const bool is_error = one.severity == Severity::error;
    add(entry_place(one.header, one.line) + ": " + one.message,
        {is_error ? Weight::fault : Weight::warning, one.header, one.line, 0,
         is_error && failing != nullptr
             ? plot_call(*failing, title, one.message + "\n\n" + call_headline(*failing))
             : plot_message({title, "", ""}, {one.message})});
  }
}

void CheckPanel::show_row(int row) {
  const QScopedValueRollback guard(is_following_, true);
  list_->setCurrentRow(row);
}

void CheckPanel::jump(bool wants_to_edit) {
  const Entry& entry = entries_.at(list_->currentRow());
  if (entry.line > 0) Q_EMIT line_chosen(qt(entry.header), entry.line, wants_to_edit);
}

void CheckPanel::choose_line(int line) {
  const auto is_at_line = [&](const Entry& entry) {
    return entry.header.empty() && (entry.line == line || entry.other_line == line);
  };
  if (list_->currentRow() < 0 || is_at_line(entries_.at(list_->currentRow()))) return;
  const auto found = std::ranges::find_if(entries_, is_at_line);
  if (found != entries_.end()) show_row(static_cast<int>(found - entries_.begin()));
}

void CheckPanel::choose_next() {
  for (int step = 1; step <= list_->count(); ++step) {
    const int row = (list_->currentRow() + step) % list_->count();
    if (entries_.at(row).line < 1 || entries_.at(row).weight == Weight::note) continue;
    show_row(row);
    jump(true);
    return;
  }
}

}  // namespace speedlab
