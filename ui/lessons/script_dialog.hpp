#pragma once

#include <QWidget>
#include <optional>

#include "compute/core/lesson.hpp"

namespace speedlab {

/// Lets the user write a lesson's words, starting from `script`. Empty after Cancel.
std::optional<Script> ask_script(QWidget* parent, const Script& script);

}  // namespace speedlab
