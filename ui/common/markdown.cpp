#include "ui/common/markdown.hpp"

#include <QFontMetrics>
#include <QTextBlock>
#include <QTextTable>

#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {
namespace {

void style_markdown_words(const QTextBlock& block, const QBrush& link, const QFont& body) {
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

void style_markdown_block(const QTextBlock& block, const Theme& theme, int line) {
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

void style_markdown_table(QTextTable& table, const Theme& theme, int line) {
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

/// From the back, so that the ranges yet to come keep their places.
void tame_task_block(const QTextBlock& block, const QFont& body) {
  for (QList<QTextLayout::FormatRange> ranges = block.textFormats(); !ranges.isEmpty();) {
    const QTextLayout::FormatRange range = ranges.takeLast();
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + range.start);
    cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
    QTextCharFormat format = range.format;
    if (format.isImageFormat()) {
      cursor.insertText("[Picture: " + format.toImageFormat().name() + "]", QTextCharFormat());
      continue;
    }
    const QString link = format.anchorHref();
    if (!link.isEmpty() && !link.startsWith("https://") && !link.startsWith("http://")) {
      format.setAnchor(false);
      format.clearProperty(QTextFormat::AnchorHref);
      format.clearForeground();
      format.setFontUnderline(false);
    }
    if (const int level = block.blockFormat().headingLevel(); level > 0) {
      format.clearProperty(QTextFormat::FontSizeAdjustment);
      format.setFontPointSize(body.pointSizeF() * (level == 1 ? 1.3 : 1.1));
    }
    cursor.setCharFormat(format);
  }
}

}  // namespace

void set_markdown(QTextDocument& document, const QString& markdown, const QFont& font,
                  const QPalette& palette) {
  const Theme theme = Theme::matching(palette);
  const int line = QFontMetrics(font).height();
  document.setUndoRedoEnabled(false);
  document.setDefaultFont(font);
  document.setMarkdown(markdown,
                       {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
    style_markdown_block(block, theme, line);
    style_markdown_words(block, palette.link(), font);
  }
  for (QTextFrame* frame : document.rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) style_markdown_table(*table, theme, line);
  }
}

void set_task_markdown(QTextDocument& document, const QString& markdown, const QFont& font,
                       const QPalette& palette) {
  set_markdown(document, markdown, font, palette);
  for (QTextBlock block = document.begin(); block.isValid(); block = block.next())
    tame_task_block(block, font);
}

}  // namespace speedlab
