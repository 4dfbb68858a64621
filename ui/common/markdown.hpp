#pragma once

#include <QPalette>
#include <QTextDocument>

namespace speedlab {

/// Fills a new document, and sets it for reading. HTML in the text stays text.
void set_markdown(QTextDocument& document, const QString& markdown, const QFont& font,
                  const QPalette& palette);

/// The same for a lab's task, which anyone may have written. It loads no picture, keeps only links
/// to the web, and has headings that suit a narrow column.
void set_task_markdown(QTextDocument& document, const QString& markdown, const QFont& font,
                       const QPalette& palette);

}  // namespace speedlab
