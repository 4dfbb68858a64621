#include "ui/panels/help/manual_view.hpp"

#include <QAbstractTextDocumentLayout>
#include <QScrollBar>
#include <QTextTable>

#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"
#include "ui/panels/help/manual_text.hpp"

namespace speedlab {
namespace {

void style_manual_words(const QTextBlock& block, const QBrush& link, const QFont& body) {
  const bool is_code = block.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
  for (const QTextLayout::FormatRange& range : block.textFormats()) {
    QTextCharFormat format = range.format;
    if (is_code || format.fontFixedPitch() || format.hasProperty(QTextFormat::FontFamilies)) {
      format.setFontFamilies(code_font().families());
      format.setFontPointSize(body.pointSizeF() * 0.92);
    }
    if (format.anchorHref().startsWith("../")) {  // A file of the source tree, which is not here.
      format.setAnchor(false);
      format.clearProperty(QTextFormat::AnchorHref);
      format.clearForeground();
    } else if (!format.anchorHref().isEmpty()) {
      format.setAnchor(true);
      format.setForeground(link);
      format.setFontUnderline(true);
    }
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + range.start);
    cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
    cursor.setCharFormat(format);
  }
}

void style_manual_block(const QTextBlock& block, const Theme& theme, int line) {
  QTextCursor cursor(block);
  QTextBlockFormat format = block.blockFormat();
  if (format.headingLevel() > 0) {
    format.setTopMargin(format.headingLevel() == 1 ? 0 : line * 1.2);
    format.setBottomMargin(line * 0.4);
  } else if (format.hasProperty(QTextFormat::BlockCodeFence)) {
    format.setBackground(theme.window);
    format.setNonBreakableLines(false);
    format.setTopMargin(0);
    format.setBottomMargin(0);
  } else if (cursor.currentTable() == nullptr) {
    format.setLineHeight(115, QTextBlockFormat::ProportionalHeight);
  }
  cursor.setBlockFormat(format);
}

void style_manual_table(QTextTable& table, const Theme& theme, int line) {
  QTextTableFormat format = table.format();
  format.setBorderCollapse(true);
  format.setBorder(1);
  format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
  format.setBorderBrush(theme.rule);
  format.setCellSpacing(0);
  format.setCellPadding(line * 0.3);
  format.setTopMargin(line * 0.5);
  format.setBottomMargin(line * 0.5);
  table.setFormat(format);
  for (int column = 0; column < table.columns(); ++column) {
    QTextTableCell cell = table.cellAt(0, column);
    QTextCharFormat title = cell.format();
    title.setBackground(theme.window);
    cell.setFormat(title);
  }
}

}  // namespace

ManualView::ManualView() {
  setObjectName("help-page");
  setAccessibleName("Page of the manual");
  setOpenLinks(false);
  setFrameShape(QFrame::NoFrame);
  // A scroll bar that came later would have the whole page laid out again.
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void ManualView::typeset() {
  const Theme theme = Theme::matching(palette());
  const int line = fontMetrics().height();
  // A document that no view has yet is not laid out again after each change.
  auto* text = new QTextDocument(this);
  text->setUndoRedoEnabled(false);
  text->setDefaultFont(font());
  text->setMarkdown(manual_markdown(page_),
                    {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
  text->setDocumentMargin(line * 1.2);
  for (QTextBlock block = text->begin(); block.isValid(); block = block.next()) {
    style_manual_block(block, theme, line);
    style_manual_words(block, palette().link(), font());
  }
  for (QTextFrame* frame : text->rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) style_manual_table(*table, theme, line);
  }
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
