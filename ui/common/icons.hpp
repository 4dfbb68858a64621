#pragma once

#include <QIcon>

namespace speedlab {

/// One of the Bootstrap Icons that ui/icons.txt names. It is drawn at the size that is asked for,
/// in the palette's text colour of that moment unless it is given another.
QIcon named_icon(const QString& name, const QColor& colour = {});

}  // namespace speedlab
