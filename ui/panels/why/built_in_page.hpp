#pragma once

#include "ui/panels/why/why_views.hpp"

namespace speedlab {

/// A file that is not the user's, only for reading, beside its explanation.
class BuiltInPage : public QWidget {
  Q_OBJECT

 public:
  BuiltInPage();

  /// `title` says whose file it is.
  void show_file(const QString& title, const CodeFile& file, int text_size);
  [[nodiscard]] WhyViews& views() const { return *views_; }

 Q_SIGNALS:
  void copy_wanted();
  void back_wanted();

 private:
  QLabel* title_;
  CodeEditor* editor_ = new CodeEditor;
  WhyViews* views_;
};

}  // namespace speedlab
