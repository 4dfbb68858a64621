#include "ui/panels/lessons/question_code.hpp"

#include <QVBoxLayout>

#include <algorithm>

#include "ui/common/qt_text.hpp"
#include "ui/panels/code/task_view.hpp"
#include "ui/state/lesson_needs.hpp"

namespace speedlab {
namespace {

/// The one that the first expectation names first. Failing that, where one level runs on several
/// back ends, the question is about the parallel code.
int file_in_question(const std::vector<Source>& sources, const LessonText& text) {
  if (sources.size() < 2) return 0;
  const QString figure = text.expectations.empty() ? "" : qt(text.expectations.front().figure);
  const QStringList words = figure.section('/', 0, 0).split(' ');
  const auto likeness = [&](const Source& one) {
    return words.count(qt(one.variant->level)) + words.count(qt(id_of(one.variant->backend)));
  };
  const auto named = std::ranges::max_element(sources, {}, likeness);
  if (likeness(*named) > 0) return static_cast<int>(named - sources.begin());
  const Variant& first = *sources.front().variant;
  return is_serial(first.backend) && first.level == sources.back().variant->level ? 1 : 0;
}

}  // namespace

QuestionCode::QuestionCode(const WorkloadCode& workload, const Lesson& lesson)
    : sources_(sources_of(workload)) {
  const Plan& plan = lesson.plan;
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
    if (index >= std::ssize(sources_)) {
      editor_->setText(own_texts_.at(index - sources_.size()));
      return;
    }
    const std::string text = plain_file_to_guess(copy_of_plain_file(sources_.at(index).text));
    editor_->setText(qt(text).trimmed());
  });
  for (const Source& one : sources_)
    tabs->addTab(is_right(one) ? qt(one.title) : qt(title_of(one.variant->backend)));
  const auto add_own = [&](const std::string& name, const std::string& text) {
    own_texts_.push_back(qt(text));
    tabs->addTab(qt(name).replace('&', "&&"));
  };
  for (const CodeFile& file : own_files_of(plan)) {
    add_own(file.name, file.source);
    for (const auto& [path, text] : file.headers) add_own(path, text);
  }
  if (plan.lab) {
    for (const auto& [path, text] : plan.lab->texts) add_own(path, text);
  }
  tabs->setCurrentIndex(plan.runs_code() ? static_cast<int>(sources_.size())
                                         : file_in_question(sources_, lesson.text));
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(0);
  layout->addWidget(tabs);
  layout->addWidget(editor_, 3);
  if (plan.lab && !plan.lab->task.empty()) {
    auto* task = new TaskView("study-task");
    task->show_lab(*plan.lab);
    layout->insertWidget(0, task, 2);
  }
}

void QuestionCode::resizeEvent(QResizeEvent* /*event*/) {
  constexpr int columns = 80;
  const int usual = fontInfo().pointSize();
  editor_->set_text_size(std::clamp(editor_->text_size_to_fit(columns), usual, usual * 13 / 10));
}

}  // namespace speedlab
