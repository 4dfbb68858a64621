#include "ui/code/highlighter.hpp"

#include <QRegularExpression>

namespace speedlab {

void Highlighter::set_theme(const Theme& theme) {
  theme_ = theme;
  rehighlight();
}

void Highlighter::highlightBlock(const QString& text) {
  // One pattern, so that whatever starts first wins: a keyword in a comment stays a comment.
  static const QRegularExpression tokens(
      R"((//.*|"(?:\\.|[^"\\])*"|^#include.*))"
      R"(|(^#pragma omp.*|\bomp_\w+))"
      R"(|(\b__\w+__\b|\b__sync\w+|<<<.*>>>|\b(?:block|thread|grid)(?:Idx|Dim)\b|\batomic[A-Z]\w+))"
      R"(|\b(alignas|asm|auto|bool|break|class|const|constexpr|continue|double|else|false|for|if)"
      R"(|inline|int|long|namespace|nullptr|return|sizeof|static|static_cast|struct|template|true)"
      R"(|unsigned|using|void|volatile|while)\b)");
  const std::array colours{theme_.faint_ink, theme_.of(Backend::openmp), theme_.good, theme_.ink};
  for (const QRegularExpressionMatch& match : tokens.globalMatch(text)) {
    const int kind = match.lastCapturedIndex() - 1;
    QTextCharFormat format;
    format.setForeground(colours.at(kind));
    if (kind > 0) format.setFontWeight(QFont::Bold);
    setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
              format);
  }
}

}  // namespace speedlab
