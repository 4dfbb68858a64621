#pragma once

#include <QPlainTextEdit>
#include <QTextBrowser>

#include <functional>
#include <string>

namespace speedlab {

/// The task in Markdown, and beside it as the students see it.
class LabTaskPage : public QWidget {
 public:
  explicit LabTaskPage(const std::function<void(const std::string& markdown)>& edited);

  /// The cursor and Undo stay as they are if the text is the one on show.
  void show_task(const std::string& markdown, bool is_locked);

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void preview();

  QPlainTextEdit* source_ = new QPlainTextEdit;
  QTextBrowser* preview_;
  std::string markdown_;  ///< As it was last shown or typed.
};

}  // namespace speedlab
