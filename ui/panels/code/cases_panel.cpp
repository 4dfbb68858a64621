#include "ui/panels/code/cases_panel.hpp"

#include <QEvent>
#include <QHeaderView>

#include <algorithm>

#include "compute/analysis/points.hpp"
#include "compute/base/quantities.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"
#include "ui/state/lab_words.hpp"

namespace speedlab {
namespace {

/// "rows = 3, columns = 900": what the case sets.
QString what_a_case_sets(const LabCase& one, const Workload& workload) {
  QStringList parts;
  if (one.size) parts << qt(workload.size.name + " = " + group_digits(*one.size));
  for (const auto& [name, value] : one.options) parts << qt(name) + " = " + qt(group_digits(value));
  if (one.ranks) parts << qt(count_of(*one.ranks, "rank"));
  if (one.threads) parts << qt(count_of(*one.threads, "thread"));
  if (one.block) parts << "block " + qt(one.block->text("×"));
  return parts.isEmpty() ? "the lab's own sizes" : parts.join(", ");
}

QString what_speed_earns(const LabCase& one) {
  QStringList steps;
  for (const SpeedStep& step : one.speed)
    steps << QString("%1 at %2×").arg(qt(points_text(step.points))).arg(step.speedup);
  return "Points for speed: " + steps.join(", or ") + " the reference's speed.";
}

}  // namespace

CasesPanel::CasesPanel() : sum_(plain_label()), remarks_(plain_label()) {
  sum_->setObjectName("cases-sum");
  QFont bold = font();
  bold.setWeight(QFont::DemiBold);
  sum_->setFont(bold);
  remarks_->setObjectName("cases-remarks");
  remarks_->setForegroundRole(QPalette::PlaceholderText);
  list_->setObjectName("cases");
  list_->setAccessibleName("The lab's cases");
  list_->setHeaderLabels({"Case", "End", "Points", "Reason"});
  list_->setRootIsDecorated(false);
  list_->setUniformRowHeights(true);
  list_->setTextElideMode(Qt::ElideLeft);  // A reason opens with its case, and ends with the fault.
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setIconSize(QSize(1, 1) * fontMetrics().height() * 7 / 8);
  list_->header()->setMaximumSectionSize(11 * fontMetrics().height());
  for (int column = 0; column + 1 < list_->columnCount(); ++column)
    list_->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
  why_->setObjectName("case-why");
  why_->setAccessibleName("Why the chosen case has its points");
  why_->setReadOnly(true);
  why_->setTabChangesFocus(true);
  for (QWidget* part : std::initializer_list<QWidget*>{list_, why_})
    part->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
  top_->addWidget(sum_, 1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 4, 0, 0);
  layout->setSpacing(4);
  layout->addLayout(top_);
  layout->addWidget(remarks_);
  layout->addWidget(list_, 3);
  layout->addWidget(why_, 2);
  connect(list_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* row) {
    why_->setPlainText(row != nullptr ? row->data(0, Qt::UserRole).toString() : QString());
  });
}

void CasesPanel::show_cases(const Lab& lab, const std::shared_ptr<const Score>& score) {
  if (lab == lab_ && score == score_) return;
  lab_ = lab;
  described_ = describe_lab(lab);
  std::erase_if(described_.cases, [](const LabCase& one) { return one.is_hidden; });
  score_ = score;
  fill();
}

void CasesPanel::changeEvent(QEvent* event) {
  QWidget::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) fill();
}

void CasesPanel::fill() {
  list_->clear();
  for (const LabCase& one : described_.cases) add_case(one);
  if (list_->currentItem() == nullptr) list_->setCurrentItem(list_->topLevelItem(0));
  sum_->setText(score_ ? points_in_all(*score_) : "Run or Check tries these cases.");
  remarks_->setText(remarks());
}

void CasesPanel::add_case(const LabCase& one) {
  using End = CaseOutcome::End;
  auto* row = new QTreeWidgetItem(list_, {qt(one.name), "", qt(points_text(one.points))});
  QStringList why{qt(one.name) + ": " + what_a_case_sets(one, described_.workload) + "."};
  const auto index = static_cast<std::size_t>(list_->topLevelItemCount() - 1);
  // The lab may have been edited since the run.
  const bool has_run =
      score_ && index < score_->cases.size() && score_->cases[index].name == one.name;
  bool is_failed = false;
  if (has_run) {
    CaseScore own = score_->cases[index];
    own.next_step.reset();  // All the steps are told below.
    const QString remark = qt(case_remark(own));
    is_failed = own.end != End::right && own.end != End::undecided;
    row->setText(1, id_of(own.end));
    row->setText(2, case_points(*score_, own));
    row->setText(3, remark.simplified());
    const Theme theme = Theme::matching(palette());
    if (own.end == End::right) row->setIcon(0, named_icon("check-circle-fill", theme.good));
    if (is_failed) row->setIcon(0, named_icon("x-circle-fill", theme.bad));
    if (own.end == End::right) why << "Its answer is right.";
    if (own.end == End::not_run) why << "It did not run. The verdict above says why.";
    if (remark.contains("“" + qt(one.name) + "”")) why.clear();  // It has the sizes too.
    if (!remark.isEmpty()) why << remark;
  }
  if (!one.speed.empty()) why << what_speed_earns(one);
  row->setData(0, Qt::UserRole, why.join('\n'));
  if (is_failed && list_->currentItem() == nullptr) list_->setCurrentItem(row);
}

QString CasesPanel::remarks() const {
  QStringList sentences;
  const bool has_speed =
      std::ranges::any_of(described_.cases, [](const LabCase& one) { return !one.speed.empty(); });
  const bool is_timed = score_ && std::ranges::any_of(score_->cases, [](const CaseScore& one) {
                          return one.speedup.has_value();
                        });
  if (has_speed && lab_.is_students_copy) {
    sentences << "The marking adds the points for speed, and any hidden cases.";
  } else {
    sentences << "The marking adds any hidden cases.";
    if (has_speed && !is_timed) sentences << "Points for speed need a timed run that passes.";
  }
  const std::vector<Backend>& backends = described_.workload.code_rules.backends;
  if (backends.size() > 1)
    sentences << "There, your " + backends_in_words(backends) + " files share each case's points.";
  return sentences.join(' ');
}

}  // namespace speedlab
