#pragma once

#include <QString>

#include "compute/model/picture.hpp"

namespace speedlab {

/// Whether the name ends as an image's does.
bool is_image_file(const QString& path);

/// The square in the middle of an image, upright, in grey, and no larger than a Picture may be.
/// Throws InputError.
Picture load_image(const QString& path);

}  // namespace speedlab
