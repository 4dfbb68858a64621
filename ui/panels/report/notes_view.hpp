#pragma once

#include <QLabel>

#include <string>
#include <vector>

#include "ui/common/link_button.hpp"

namespace speedlab {

/// The sentences below a chart. Each is shown whole, and a click unfolds those after the first few.
class NotesView : public QWidget {
 public:
  NotesView();

  /// The `vital` ones, such as warnings, come last and are never folded away.
  void show_notes(std::vector<std::string> notes, std::vector<std::string> vital);

 private:
  void write();

  std::vector<std::string> notes_;
  std::vector<std::string> vital_;
  bool unfolded_ = false;
  QLabel* text_;
  LinkButton* more_ = new LinkButton("more-notes", "More notes");
};

}  // namespace speedlab
