#pragma once

#include <Qsci/qsciscintilla.h>

#include <vector>

namespace speedlab {

/// How a whole line stands out. Where a line has several tints, the later one here shows.
enum class LineMark { dimmed, pointed, differs, doubtful, right, faulty };

/// A stretch of the text, in bytes.
struct TextSpan {
  long begin = 0;
  long end = 0;

  bool operator==(const TextSpan&) const = default;
};

/// What an explanation found at a line.
struct LineShare {
  int line = 0;
  double share = 0;
  bool is_waiting = false;
  QString figure{};  ///< In the margin, with the tip behind it.
  QString tip{};
  QString note{};  ///< In a box below the line.
};

/// C++ and CUDA source with line numbers, in the theme's colours. Long lines wrap, so it never
/// scrolls sideways. It is editable until setReadOnly() is called.
class CodeEditor : public QsciScintilla {
 public:
  CodeEditor();

  /// Sets it up for typing in, and for notes below its lines.
  void make_workbench();

  /// Lines count from 0. A mark moves with its line when the text is edited.
  void mark_line(int line, LineMark mark);
  /// Marks it, and puts the messages in a box below it.
  void explain_line(int line, LineMark mark, const QStringList& messages);
  /// A handle for markerLine(), which follows the line through edits until clear_marks().
  int anchor(int line);
  void clear_marks();
  [[nodiscard]] std::vector<int> marked_lines(LineMark mark) const;
  /// Marks this line as pointed, and no other; none for -1.
  void point_at(int line);

  /// They replace any earlier ones, and outlast clear_marks(). Stale ones lose their colour.
  void show_shares(std::vector<LineShare> shares, bool is_stale);
  [[nodiscard]] const std::vector<LineShare>& shares() const { return shares_; }

  /// Puts the line in the middle of the view, and leaves the cursor where it is.
  void scroll_to(int line);
  /// Unlike setText(), it can be undone, and keeps the cursor and the view in place.
  void replace_text(const QString& text);

  /// Moves the cursor there too.
  void go_to_line(int line);

  [[nodiscard]] TextSpan selection() const;
  void select(TextSpan span);
  [[nodiscard]] std::vector<TextSpan> matches(const QString& words, bool match_case,
                                              bool whole_words) const;
  /// Tints these, and no others.
  void highlight(const std::vector<TextSpan>& spans);
  /// The spans must be in order. One Undo takes it all back.
  void replace_each(const std::vector<TextSpan>& spans, const QString& words);
  /// Puts // before the selected lines, or takes it off if they all have it.
  void toggle_comment();

  void set_text_size(int points);
  [[nodiscard]] int text_size() const { return points_; }

  /// The largest size at which a line of `columns` characters fits the present width.
  [[nodiscard]] int text_size_to_fit(int columns) const;

 protected:
  void changeEvent(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  bool viewportEvent(QEvent* event) override;

 private:
  struct Note {
    int anchor;
    LineMark mark;
    QStringList messages;
  };

  /// Wrapped to the present width, which Scintilla does not do for an annotation.
  void write_note(const Note& note);
  void rewrap_notes();
  void write_loop_notes();
  void style_shares();
  void fit_share_margin();
  [[nodiscard]] int share_margin_width() const;
  void apply_theme();
  void fit_margin();
  [[nodiscard]] int margin_digits() const;
  /// In pixels, for the line numbers and the text.
  [[nodiscard]] int text_room() const;

  int points_ = 10;
  std::vector<Note> notes_;
  std::vector<LineShare> shares_;
};

}  // namespace speedlab
