#include "ui/panels/code/attempts_panel.hpp"

#include <QBoxLayout>
#include <QHeaderView>

#include <algorithm>

#include "ui/charts/message_plot.hpp"
#include "ui/charts/progress_plot.hpp"
#include "ui/common/icons.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/code/attempt_diff.hpp"
#include "ui/state/run_summary.hpp"

namespace speedlab {

AttemptsPanel::AttemptsPanel(OpenFiles& files) : files_(files) {
  list_->setObjectName("attempts");
  list_->setAccessibleName("Attempts");
  list_->setHeaderLabels({"#", "When", "Result", "Speed-up", "Setting"});
  list_->setRootIsDecorated(false);
  list_->setUniformRowHeights(true);
  list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  for (int column = 0; column + 1 < list_->columnCount(); ++column)
    list_->header()->setSectionResizeMode(column, QHeaderView::ResizeToContents);
  compare_->setObjectName("compare-attempts");
  compare_->setIcon(named_icon("file-diff"));
  compare_->setToolTip("Between the two chosen attempts, or between one and the editor's text");
  go_back_->setObjectName("restore-attempt");
  go_back_->setIcon(named_icon("arrow-counterclockwise"));
  go_back_->setToolTip("Put this text in the editor. The text that it replaces stays in this list");
  auto* buttons = new QHBoxLayout;
  buttons->addStretch();
  buttons->addWidget(compare_);
  buttons->addWidget(go_back_);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(chart_, 3);
  layout->addWidget(list_, 2);
  layout->addLayout(buttons);
  list_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
  chart_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);

  connect(list_, &QTreeWidget::itemSelectionChanged, this, [this] {
    compare_->setEnabled(!chosen().empty());
    go_back_->setEnabled(chosen().size() == 1);
  });
  connect(list_, &QTreeWidget::itemActivated, this, &AttemptsPanel::compare);
  connect(compare_, &QPushButton::clicked, this, &AttemptsPanel::compare);
  connect(go_back_, &QPushButton::clicked, this,
          [this] { showing_errors(this, [this] { go_back(); }); });
}

void AttemptsPanel::show_file(const QString& path) {
  path_ = path;
  if (isVisible()) fill();
}

void AttemptsPanel::showEvent(QShowEvent* event) {
  QWidget::showEvent(event);
  fill();
}

void AttemptsPanel::fill() {
  list_->clear();
  attempts_ = files_.attempts().of(path_);
  for (const Attempt& attempt : attempts_) {
    auto* row = new QTreeWidgetItem({QString::number(attempt.number), short_date(attempt.moment),
                                     attempt.outcome, attempt.speedup_words, attempt.setting});
    row->setToolTip(list_->columnCount() - 1, plain_tooltip(attempt.setting));
    list_->insertTopLevelItem(0, row);
  }
  for (QWidget* part : std::initializer_list<QWidget*>{list_, compare_, go_back_})
    part->setVisible(!attempts_.empty());
  // A students' copy of a lab gives times, but has no reference for a speed-up.
  const bool has_speedups = std::ranges::any_of(
      attempts_, [](const Attempt& attempt) { return attempt.speedup.has_value(); });
  chart_->setVisible(attempts_.empty() || has_speedups);
  list_->setColumnHidden(3, !has_speedups);
  if (attempts_.empty()) {
    chart_->show_chart(plot_message({}, {"Each text that you run is kept here, with its result."}));
    return;
  }
  chart_->show_chart(plot_progress(attempts_));
  list_->setCurrentItem(list_->topLevelItem(0));
}

std::vector<int> AttemptsPanel::chosen() const {
  std::vector<int> positions;
  for (const QModelIndex& row : list_->selectionModel()->selectedRows())
    positions.push_back(list_->topLevelItemCount() - 1 - row.row());
  std::ranges::sort(positions);
  return positions;
}

void AttemptsPanel::compare() {
  const OpenFile* file = files_.find(path_);
  const std::vector<int> positions = chosen();
  if (file == nullptr || positions.empty()) return;
  std::vector<AttemptDiff::Version> versions;
  for (const Attempt& attempt : attempts_) {
    QStringList parts{attempt.outcome, attempt.speedup_words};
    parts.removeAll(QString());
    versions.push_back(
        {QString("Attempt %1: ").arg(attempt.number) + parts.join(", "), attempt.text});
  }
  versions.push_back({"In the editor now", qt(file->text)});
  int left = positions.front();
  int right = positions.size() > 1 ? positions.back() : static_cast<int>(attempts_.size());
  // An attempt that is still in the editor is best shown against the one before it.
  if (positions.size() == 1 && left > 0 && versions.at(left).text == versions.back().text)
    right = left--;
  (new AttemptDiff(this, std::move(versions), left, right))->open();
}

void AttemptsPanel::go_back() {
  const OpenFile* file = files_.find(path_);
  if (file == nullptr || chosen().size() != 1) return;
  const QString text = attempts_.at(chosen().front()).text;
  files_.attempts().keep_text(path_, qt(file->text));
  files_.edit(path_, text.toStdString());
  fill();
}

}  // namespace speedlab
