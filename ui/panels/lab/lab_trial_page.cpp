#include "ui/panels/lab/lab_trial_page.hpp"

#include <QEvent>
#include <QHeaderView>

#include <algorithm>

#include "compute/analysis/points.hpp"
#include "ui/common/messages.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {
namespace {

constexpr int file_role = Qt::UserRole;
constexpr int line_role = Qt::UserRole + 1;

/// Why it is not right, or where it lost points.
QString remark_on(const TriedSolution& tried) {
  QStringList losses;
  for (const CaseScore& one : tried.score.cases) {
    if (one.earned + one.speed_earned < one.most + one.speed_most)
      losses << qt(one.name + ": " + points_label(one));
  }
  QStringList lines{qt(tried.reason), qt(tried.score.doubt), losses.join("; ")};
  lines.removeAll(QString());
  lines.removeDuplicates();
  return lines.join('\n');
}

QString planted_line(const Slip& slip) {
  return qt(slip.file.source).section('\n', slip.line - 1, slip.line - 1).trimmed();
}

QColor tone_of(const Slip& slip, const Theme& theme) {
  if (slip.is_let_through()) return theme.bad;
  return slip.end == Slip::End::caught ? theme.good : theme.faint_ink;
}

}  // namespace

LabTrialPage::LabTrialPage(const EditedLab& lab, ShowLabLine show_line)
    : lab_(lab),
      show_line_(std::move(show_line)),
      summary_(plain_label()),
      solutions_(
          make_table("lab-solutions", "Solutions", {"Solution", "Verdict", "Points", "Remarks"})),
      slips_(make_table("lab-slips", "Planted slips",
                        {"Slip", "Outcome", "What was planted", "What it means"})) {
  summary_->setObjectName("lab-trial-summary");
  summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  slips_->horizontalHeader()->setSectionResizeMode(2, QHeaderView::Stretch);
  auto* column = new QVBoxLayout(this);
  column->addWidget(summary_);
  column->addWidget(solutions_, 1);
  column->addWidget(slips_, 1);
  column->addStretch();
  show_words({});
}

QTableWidget* LabTrialPage::make_table(const QString& name, const QString& title,
                                       const QStringList& columns) {
  auto* table = new QTableWidget(0, static_cast<int>(columns.size()));
  table->setObjectName(name);
  table->setAccessibleName(title);
  table->setHorizontalHeaderLabels(columns);
  table->setEditTriggers(QAbstractItemView::NoEditTriggers);
  table->setSelectionBehavior(QAbstractItemView::SelectRows);
  table->setSelectionMode(QAbstractItemView::SingleSelection);
  table->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
  table->setTabKeyNavigation(false);
  table->verticalHeader()->hide();
  QHeaderView& header = *table->horizontalHeader();
  header.setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  header.setHighlightSections(false);
  header.setSectionResizeMode(QHeaderView::ResizeToContents);
  header.setSectionResizeMode(3, QHeaderView::Stretch);
  connect(&header, &QHeaderView::sectionResized, this, &LabTrialPage::fit_rows,
          Qt::QueuedConnection);
  const auto open = [this](const QModelIndex& cell) {
    const QModelIndex first = cell.siblingAtColumn(0);
    const QString file = first.data(file_role).toString();
    if (!file.isEmpty())
      showing_errors(this, [&] { show_line_(file, first.data(line_role).toInt()); });
  };
  connect(table, &QTableView::activated, this, open);
  connect(table, &QTableView::clicked, this, [open](const QModelIndex& cell) {
    if (cell.column() == 0) open(cell);
  });
  return table;
}

void LabTrialPage::show_words(const QString& words) {
  trial_.reset();
  summary_->setText(words.isEmpty()
                        ? "Try This Lab marks the reference and your solutions. It then plants "
                          "usual slips in them, and shows which of those the cases let through."
                        : words);
  fill();
}

void LabTrialPage::show_trial(const LabTrial& trial) {
  trial_ = trial;
  summary_->setText(qt(trial_summary(trial)));
  fill();
}

void LabTrialPage::show_as_stale() {
  if (trial_) summary_->setText("Before your latest edits: " + qt(trial_summary(*trial_)));
}

void LabTrialPage::fill() {
  solutions_->setRowCount(0);
  slips_->setRowCount(0);
  solutions_->setVisible(trial_.has_value());
  slips_->setVisible(trial_ && !trial_->slips.empty());
  if (!trial_) return;
  const Theme theme = Theme::matching(palette());
  for (const TriedSolution& tried : trial_->solutions) {
    add_row(*solutions_, tried.file, 0, tried.is_right() ? theme.good : theme.bad,
            {qt(id_of(tried.status)), qt(points_label(tried.score)), remark_on(tried)});
  }
  for (const Slip& slip : trial_->slips) {
    add_row(*slips_, slip.file.name, slip.line, tone_of(slip, theme),
            {slip_end_label(slip), qt(slip.what), qt(slip_remark(slip))});
    slips_->item(slips_->rowCount() - 1, 2)->setToolTip(plain_tooltip(planted_line(slip)));
  }
  fit_rows();
}

void LabTrialPage::add_row(QTableWidget& table, const std::string& file, int line,
                           const QColor& tone, const QStringList& cells) {
  const int row = table.rowCount();
  table.insertRow(row);
  auto* place = new QTableWidgetItem(qt(file) + (line > 0 ? ":" + QString::number(line) : ""));
  const QString name = file == "reference.cpp" ? qt(file) : "solutions/" + qt(file);
  if (lab_.kind() == EditedLab::Kind::own && lab_.has(name)) {
    place->setData(file_role, name);
    place->setData(line_role, line);
    place->setForeground(palette().link());
    place->setToolTip("Open it in Code");
  }
  table.setItem(row, 0, place);
  for (int column = 1; const QString& cell : cells)
    table.setItem(row, column++, new QTableWidgetItem(cell));
  table.item(row, 1)->setForeground(tone);
}

void LabTrialPage::fit_rows() {
  solutions_->resizeRowsToContents();
  slips_->resizeRowsToContents();
  const int whole = solutions_->horizontalHeader()->sizeHint().height() +
                    solutions_->verticalHeader()->length() + 2 * solutions_->frameWidth();
  solutions_->setMaximumHeight(slips_->isHidden() ? QWIDGETSIZE_MAX
                                                  : std::min(whole, height() * 2 / 5));
}

void LabTrialPage::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange && trial_) fill();
  QWidget::changeEvent(event);
}

void LabTrialPage::resizeEvent(QResizeEvent* event) {
  QWidget::resizeEvent(event);
  fit_rows();
}

}  // namespace speedlab
