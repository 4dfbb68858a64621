#include "ui/panels/code/verdict_view.hpp"

#include <QEvent>

#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {
namespace {

class VerdictColours final : public QSyntaxHighlighter {
 public:
  explicit VerdictColours(QPlainTextEdit& view)
      : QSyntaxHighlighter(view.document()), view_(view) {}

 protected:
  void highlightBlock(const QString& line) override {
    constexpr int in_output = 1;
    const Theme theme = Theme::matching(view_.palette());
    QTextCharFormat looks;
    if (line.startsWith("Compiler: ")) {
      looks.setForeground(theme.faint_ink);
    } else if (previousBlockState() == in_output) {
      // What the code printed must not pass for a verdict.
      looks.setFontFamilies(code_font().families());
    } else if (line.startsWith("✓") || line.startsWith("✗")) {
      looks.setForeground(line.startsWith("✓") ? theme.good : theme.bad);
      looks.setFontWeight(QFont::DemiBold);
    }
    setCurrentBlockState(previousBlockState() == in_output || line == "It printed:" ? in_output
                                                                                    : 0);
    setFormat(0, static_cast<int>(line.size()), looks);
  }

 private:
  const QPlainTextEdit& view_;
};

}  // namespace

VerdictView::VerdictView() {
  setReadOnly(true);
  setTabChangesFocus(true);
  setMinimumHeight(3 * fontMetrics().lineSpacing());
  colours_ = new VerdictColours(*this);
}

void VerdictView::changeEvent(QEvent* event) {
  QPlainTextEdit::changeEvent(event);
  if (event->type() == QEvent::PaletteChange && colours_ != nullptr) colours_->rehighlight();
}

}  // namespace speedlab
