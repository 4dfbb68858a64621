#include "ui/panels/code/task_view.hpp"

#include <QEvent>

#include "compute/formats/lab_json.hpp"
#include "ui/common/markdown.hpp"
#include "ui/state/lab_words.hpp"

namespace speedlab {

TaskView::TaskView(const QString& name) {
  setObjectName(name);
  setAccessibleName("The lab's task");
  setOpenExternalLinks(true);
  setTabChangesFocus(true);
}

void TaskView::show_lab(const Lab& lab) {
  const QString markdown = task_markdown(lab, describe_lab(lab).workload);
  if (std::exchange(markdown_, markdown) != markdown) typeset();
}

void TaskView::typeset() {
  auto* text = new QTextDocument(this);
  set_task_markdown(*text, markdown_, font(), palette());
  text->setDocumentMargin(fontMetrics().height() * 0.6);
  QTextDocument* former = document()->parent() == this ? document() : nullptr;
  setDocument(text);
  if (former != nullptr) former->deleteLater();
}

void TaskView::changeEvent(QEvent* event) {
  QTextBrowser::changeEvent(event);
  if (event->type() == QEvent::PaletteChange) typeset();
}

}  // namespace speedlab
