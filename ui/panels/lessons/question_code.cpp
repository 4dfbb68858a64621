#include "ui/panels/lessons/question_code.hpp"

#include <QVBoxLayout>

#include <algorithm>

#include "ui/common/qt_text.hpp"

namespace speedlab {

QuestionCode::QuestionCode(const WorkloadCode& workload, const Plan& plan)
    : sources_(sources_of(workload)) {
  // Without its comments, pinned code is the same as the level before it.
  std::erase_if(sources_, [&](const Source& one) {
    return one.variant == nullptr || one.variant->level == pinned_level ||
           std::ranges::count(plan.levels, one.variant->level) == 0 ||
           std::ranges::count(plan.backends, one.variant->backend) == 0;
  });
  const auto is_right = [&](const Source& one) {
    return !workload.find_level(one.variant->level)->mistake;
  };
  if (!std::ranges::all_of(sources_, is_right)) std::erase_if(sources_, is_right);

  std::ranges::stable_sort(sources_, {}, [&](const Source& one) {
    return std::ranges::find(plan.levels, one.variant->level);
  });

  auto* tabs = new QTabBar;
  tabs->setObjectName("study-files");
  tabs->setAccessibleName("The lesson's files");
  tabs->setExpanding(false);
  tabs->setDrawBase(false);
  editor_->setObjectName("study-code");
  editor_->setAccessibleName("The lesson's code");
  editor_->setReadOnly(true);
  connect(tabs, &QTabBar::currentChanged, this, [this](int index) {
    const std::string text = plain_file_to_guess(copy_of_plain_file(sources_.at(index).text));
    editor_->setText(qt(text).trimmed());
  });
  for (const Source& one : sources_)
    tabs->addTab(is_right(one) ? qt(one.title) : qt(title_of(one.variant->backend)));
  // Where one level runs on several back ends, the question is about the parallel code.
  if (sources_.size() > 1 && is_serial(sources_.front().variant->backend) &&
      sources_.front().variant->level == sources_.back().variant->level)
    tabs->setCurrentIndex(1);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(tabs);
  layout->addWidget(editor_, 1);
}

void QuestionCode::resizeEvent(QResizeEvent* /*event*/) {
  constexpr int columns = 80;
  const int usual = fontInfo().pointSize();
  editor_->set_text_size(std::clamp(editor_->text_size_to_fit(columns), usual, usual * 13 / 10));
}

}  // namespace speedlab
