#pragma once

#include <QFileInfo>

#include <optional>
#include <string>

#include "compute/formats/code_text.hpp"

namespace speedlab {

struct OpenFile {
  QString path;
  std::string text;
  std::string saved;      ///< What the file held when it was last read or written.
  QString ticked_for;     ///< The one problem in whose runs it joins, if any.
  bool can_race = false;  ///< Unlike a header, or a lab's own file.
  /// Its draft, as this window last read or wrote that. Any other text there is another window's.
  std::optional<std::string> drafted = std::nullopt;
  QString workload{};  ///< The id of the workload or lab that it solves. It outlasts the tab.
  std::string function = "solve";  ///< Or what the open lab has in its place, for a file of that.

  [[nodiscard]] QString name() const { return QFileInfo(path).fileName(); }
  [[nodiscard]] bool is_unsaved() const { return text != saved; }
  /// Whether it has a `main` and not that function, so that it can be checked but not raced.
  [[nodiscard]] bool is_whole_program() const {
    return names_function(text, "main") && !names_function(text, function);
  }
};

}  // namespace speedlab
