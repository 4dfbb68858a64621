#pragma once

#include <Qsci/qsciscintilla.h>

#include <vector>

namespace speedlab {

/// C++ and CUDA source with line numbers, in the theme's colours. Long lines wrap, so it never
/// scrolls sideways. It is editable until setReadOnly() is called.
class CodeEditor : public QsciScintilla {
 public:
  /// How a whole line stands out. Where a line has several tints, the later one here shows.
  enum class Mark { dimmed, differs, right, faulty };

  CodeEditor();

  /// Lines count from 0. A mark moves with its line when the text is edited.
  void mark_line(int line, Mark mark);
  void clear_marks();
  [[nodiscard]] std::vector<int> marked_lines(Mark mark) const;

  void set_text_size(int points);
  [[nodiscard]] int text_size() const { return points_; }

  /// The largest size at which a line of `columns` characters fits the present width.
  [[nodiscard]] int text_size_to_fit(int columns) const;

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void apply_theme();
  void fit_margin();
  [[nodiscard]] int margin_digits() const;

  int points_ = 10;
};

}  // namespace speedlab
