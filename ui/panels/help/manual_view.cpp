#include "ui/panels/help/manual_view.hpp"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>

#include "ui/common/markdown.hpp"
#include "ui/panels/help/manual_text.hpp"

namespace speedlab {
ManualView::ManualView() {
  setObjectName("help-page");
  setAccessibleName("Page of the manual");
  setOpenLinks(false);
  setFrameShape(QFrame::NoFrame);
  // A scroll bar that came later would have the whole page laid out again.
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void ManualView::typeset() {
  // A document that no view has yet is not laid out again after each change.
  auto* text = new QTextDocument(this);
  set_markdown(*text, manual_markdown(page_), font(), palette());
  text->setDocumentMargin(fontMetrics().height() * 1.2);
  setExtraSelections({});
  QTextDocument* former = document()->parent() == this ? document() : nullptr;
  setDocument(text);
  if (former != nullptr) former->deleteLater();  // A click on one of its links may be under way.
}

QTextBlock ManualView::heading_at(const QString& anchor) const {
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    if (block.blockFormat().headingLevel() > 0 && heading_anchor(block.text()) == anchor)
      return block;
  }
  return document()->begin();
}

void ManualView::highlight(const QStringList& words) {
  QTextCharFormat format;
  format.setBackground(palette().highlight());
  format.setForeground(palette().highlightedText());
  QList<ExtraSelection> found;
  for (const QString& word : words) {
    for (QTextCursor at = document()->find(word); !at.isNull(); at = document()->find(word, at))
      found.append({at, format});
  }
  setExtraSelections(found);
}

void ManualView::show_address(const QString& address, const QStringList& words) {
  const QString page = address.section('#', 0, 0);
  if (std::exchange(page_, page) != page) typeset();
  highlight(words);
  const QTextBlock heading = heading_at(address.section('#', 1));
  QAbstractTextDocumentLayout& layout = *document()->documentLayout();
  layout.blockBoundingRect(document()->lastBlock());  // The scroll bar needs the whole height.
  verticalScrollBar()->setMaximum(qRound(layout.documentSize().height()) - viewport()->height());
  setTextCursor(QTextCursor(heading));
  const int top = qRound(layout.blockBoundingRect(heading).top()) - fontMetrics().height() / 2;
  verticalScrollBar()->setValue(heading == document()->begin() ? 0 : top);
  if (words.isEmpty()) return;
  const QTextCursor first = document()->find(words.front(), heading.position());
  const int below = first.isNull() ? 0 : cursorRect(first).bottom();
  if (below > viewport()->height())
    verticalScrollBar()->setValue(verticalScrollBar()->value() + below - viewport()->height() / 2);
}

void ManualView::changeEvent(QEvent* event) {
  QTextBrowser::changeEvent(event);
  if (event->type() != QEvent::PaletteChange || page_.isEmpty()) return;
  const int scrolled = verticalScrollBar()->value();
  typeset();
  show_address(page_);
  verticalScrollBar()->setValue(scrolled);
}

}  // namespace speedlab
