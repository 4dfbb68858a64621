#pragma once

#include "compute/analysis/lesson_picture.hpp"
#include "ui/charts/bar_row.hpp"

namespace speedlab {

/// A lesson's diagram, with its measured bars below it.
Chart plot_lesson(LessonPicture picture, TimeAxis axis);

}  // namespace speedlab
