#include "ui/panels/code/debug_panel.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <QBoxLayout>
#include <QHeaderView>
#include <QTextBlock>

#include <algorithm>

#include "compute/formats/one_call_text.hpp"
#include "ui/charts/grid_plot.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

enum DebugPage { arrays_page, prints_page, thread_page };

void add_debug_field(QBoxLayout& row, QLineEdit& field, const QString& label,
                     const QString& placeholder, const QString& help) {
  field.setObjectName("debug-" + label.toLower());
  field.setAccessibleName(label + " of the one call");
  field.setPlaceholderText(placeholder);
  field.setToolTip(plain_tooltip(help));
  auto* words = new QLabel(label);
  words->setBuddy(&field);
  row.addWidget(words);
  row.addWidget(&field, 1);
}

}  // namespace

DebugPanel::DebugPanel() : about_thread_(plain_label()) {
  setObjectName("debug-panel");
  prints_->setObjectName("debug-prints");
  prints_->setAccessibleName("What each call printed");
  prints_->setReadOnly(true);
  prints_->setTabChangesFocus(true);
  prints_->setFont(code_font());
  prints_->setPlaceholderText("What your code prints appears here, call by call.");
  pages_->setObjectName("debug-pages");
  pages_->setAccessibleName("Parts of the call");
  pages_->setDocumentMode(true);
  pages_->setTabPosition(QTabWidget::South);
  pages_->addTab(arrays_, "Arrays");
  pages_->addTab(prints_, "Prints");
  pages_->addTab(make_thread_page(), "Thread");
  pages_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 4, 0, 0);
  column->setSpacing(4);
  column->addLayout(make_fields());
  column->addWidget(pages_, 1);

  connect(run_, &QPushButton::clicked, this, &DebugPanel::call_wanted);
  for (QLineEdit* field : {size_, block_, thread_}) {
    connect(field, &QLineEdit::returnPressed, this, [this] {
      if (!is_running_) run_->click();
    });
  }
  show_state(false, false);
  show_arrays({});
  show_thread({});
  pages_->setTabVisible(thread_page, false);
}

QLayout* DebugPanel::make_fields() {
  auto* row = new QHBoxLayout;
  add_debug_field(*row, *size_, "Size", "The smallest that fails",
                  "A number, or rows and columns, as in 2x3");
  run_->setObjectName("run-one-size");
  run_->setToolTip("Call your function once, at this size. That gives no verdict and no time");
  row->addWidget(run_);
  return row;
}

QWidget* DebugPanel::make_thread_page() {
  steps_->setObjectName("debug-steps");
  steps_->setAccessibleName("What the thread read and wrote");
  steps_->setHeaderLabels({"Line", "It", "Cell", "Index", "Value"});
  steps_->setRootIsDecorated(false);
  steps_->setUniformRowHeights(true);
  steps_->header()->setMinimumSectionSize(fontMetrics().height());
  steps_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  connect(steps_, &QTreeWidget::currentItemChanged, this, [this] { jump(false); });
  connect(steps_, &QTreeWidget::itemClicked, this, [this] { jump(false); });
  connect(steps_, &QTreeWidget::itemActivated, this, [this] { jump(true); });
  about_thread_->setObjectName("debug-about-thread");

  auto* fields = new QHBoxLayout;
  const QString by_default = ". With both empty, it is the one that wrote the first wrong cell.";
  add_debug_field(*fields, *block_, "Block", "blockIdx", "As in 3 or 1,0" + by_default);
  add_debug_field(*fields, *thread_, "Thread", "threadIdx", "As in 5 or 1,0" + by_default);
  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(4);
  column->addLayout(fields);
  column->addWidget(about_thread_);
  column->addWidget(steps_, 1);
  return page;
}

void DebugPanel::show_state(bool may_start, bool is_running) {
  is_running_ = is_running;
  run_->setText(is_running ? "Cancel" : "Run This Size");
  run_->setEnabled(may_start || is_running);
}

OneCall DebugPanel::wanted_call() const {
  const auto typed = [](const QLineEdit* field, const char* if_empty) {
    const QString text = field->text().trimmed();
    return text.isEmpty() ? std::string(if_empty) : text.toStdString();
  };
  const bool names_thread = !typed(block_, "").empty() || !typed(thread_, "").empty();
  const std::string thread =
      names_thread ? typed(block_, "0") + ":" + typed(thread_, "0") : wrong_choice;
  return parse_one_call(typed(size_, wrong_choice),
                        is_cuda_ ? std::optional<std::string_view>(thread) : std::nullopt);
}

void DebugPanel::show_view(const std::shared_ptr<const CallView>& view, bool is_cuda) {
  if (std::exchange(is_cuda_, is_cuda) != is_cuda) pages_->setTabVisible(thread_page, is_cuda);
  if (std::exchange(view_, view) == view) return;
  const CallView none;
  const CallView& shown = view ? *view : none;
  // What the user has typed stays. A size that came from an earlier failure does not.
  if (!size_->isModified() && shown.call)
    size_->setText(shown.call->choice == wrong_choice ? "" : qt(shown.call->choice));
  show_arrays(shown);
  show_prints(shown.output);
  show_thread(shown.followed);
  // The other pages would not say why they are empty.
  if (!shown.call && !shown.words.empty()) pages_->setCurrentIndex(arrays_page);
}

void DebugPanel::show_arrays(const CallView& view) {
  std::vector<std::string> words = view.words;
  if (view.call && !view.call->grids.empty()) {
    words.insert(words.begin(), call_headline(*view.call));
    arrays_->show_chart(plot_call(*view.call, "", fmt::format("{}", fmt::join(words, " "))));
    return;
  }
  if (words.empty() && view.call) words = {"It failed at " + view.call->label + "."};
  if (words.empty()) {
    words = {
        "Run one size alone to see its arrays and what it prints. After a wrong answer, the "
        "smallest call that fails is shown here."};
  }
  arrays_->show_chart(plot_message({}, words));
}

/// It starts at the failing call's.
void DebugPanel::show_prints(const Printed& printed) {
  prints_->setPlainText(qt(prints_text(printed)).replace("\n  ", "\n").mid(2));
  pages_->setTabText(prints_page, printed.empty() ? "Prints" : "Prints •");
  int line = 0;
  for (const Printed::Part& part : printed.parts) {
    if (part.has_failed) {
      prints_->setTextCursor(QTextCursor(prints_->document()->findBlockByNumber(line)));
      prints_->centerCursor();
    }
    line += static_cast<int>(std::ranges::count(part.text, '\n')) + (part.call.empty() ? 0 : 1);
  }
}

void DebugPanel::show_thread(const std::optional<FollowedThread>& thread) {
  const QSignalBlocker no_jumps(steps_);
  steps_->clear();
  rows_ = thread ? step_rows(*thread) : std::vector<StepRow>();
  about_thread_->setText(thread ? qt(thread_headline(*thread))
                                : "Run This Size lists what one thread reads and writes. Leave "
                                  "these two empty for the thread of the first wrong cell.");
  for (const StepRow& row : rows_) {
    const QString line = qt(row.header.empty() ? "" : row.header + ":") + QString::number(row.line);
    auto* item = new QTreeWidgetItem(
        steps_, {row.line > 0 ? line : qt(row.cell), qt(row.act), row.line > 0 ? qt(row.cell) : "",
                 qt(row.index), qt(row.value)});
    item->setFirstColumnSpanned(row.line == 0);
    if (row.is_faulty)
      item->setForeground(steps_->columnCount() - 1, Theme::matching(palette()).bad);
  }
}

void DebugPanel::jump(bool wants_to_edit) {
  const int index = steps_->indexOfTopLevelItem(steps_->currentItem());
  if (index < 0 || rows_.at(index).line < 1) return;
  Q_EMIT line_chosen(qt(rows_.at(index).header), rows_.at(index).line, wants_to_edit);
}

}  // namespace speedlab
