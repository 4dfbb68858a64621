#pragma once

#include <QMenu>

#include "ui/window/code_place.hpp"

namespace speedlab {

/// Fills the Edit menu with the commands for the editor that is in sight. While there is none, they
/// are off, and leave their keys to others.
void fill_edit_menu(QMenu& menu, CodePlace& place);

}  // namespace speedlab
