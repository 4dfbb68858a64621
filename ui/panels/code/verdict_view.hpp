#pragma once

#include <QPlainTextEdit>
#include <QSyntaxHighlighter>

namespace speedlab {

/// What a run or a check made of a file, as text to read and copy. A line that opens with ✓ or ✗
/// stands out in green or red.
class VerdictView : public QPlainTextEdit {
 public:
  VerdictView();

 protected:
  void changeEvent(QEvent* event) override;

 private:
  QSyntaxHighlighter* colours_ = nullptr;
};

}  // namespace speedlab
