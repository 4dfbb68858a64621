#pragma once

#include <QLabel>
#include <QLineEdit>
#include <QPointer>
#include <QToolButton>

#include "ui/panels/code/code_editor.hpp"

namespace speedlab {

/// Find, Replace and Go to Line, in a strip below the editor. Esc puts it away.
class FindBar : public QWidget {
 public:
  enum class Mode { find, replace, go_to_line };

  FindBar();

  /// Null hides the bar.
  void serve(CodeEditor* editor);
  /// Starts from the selected words, if there are any.
  void open(Mode mode);
  /// Selects the next match, or the one before, and goes round the file's end.
  void find_next(bool forwards);

 protected:
  bool event(QEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  QToolButton* add_button(QWidget& row, const QString& name, const QString& title,
                          const QString& icon = {});
  [[nodiscard]] std::vector<TextSpan> matches() const;
  void find_from(long position, bool forwards);
  void replace_one();
  void replace_all();
  void go_to_line();
  void put_away();

  QPointer<CodeEditor> editor_;
  QWidget* find_row_ = new QWidget;
  QWidget* replace_row_ = new QWidget;
  QWidget* line_row_ = new QWidget;
  QLineEdit* sought_ = new QLineEdit;
  QLineEdit* replacement_ = new QLineEdit;
  QLineEdit* line_ = new QLineEdit;
  QLabel* count_ = new QLabel;
  QToolButton* match_case_ = nullptr;
  QToolButton* whole_words_ = nullptr;
};

}  // namespace speedlab
