#pragma once

#include "ui/window/code_actions.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

/// A teacher's labs, marking and gradebook.
class ClassPlace : public QObject {
 public:
  ClassPlace(const WindowParts& parts, CodeActions& code);

  void fill_menu(QMenu& menu);

  /// Nothing else may run meanwhile.
  [[nodiscard]] bool is_marking() const;

  /// Before the window closes.
  void end_marking() const;

 private:
  void mark();

  const WindowParts& parts_;
  CodeActions& code_;
};

}  // namespace speedlab
