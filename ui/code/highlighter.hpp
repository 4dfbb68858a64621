#pragma once

#include <QSyntaxHighlighter>

#include "ui/theme.hpp"

namespace speedlab {

/// Colours C++, and makes what OpenMP and CUDA add to it stand out in their bars' colours.
class Highlighter : public QSyntaxHighlighter {
 public:
  using QSyntaxHighlighter::QSyntaxHighlighter;

  void set_theme(const Theme& theme);

 protected:
  void highlightBlock(const QString& text) override;

 private:
  Theme theme_ = Theme::light();
};

}  // namespace speedlab
