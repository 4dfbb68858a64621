// The lessons' diagrams. Each works a small example, and shows no time that was not measured.
#pragma once

#include "compute/analysis/lesson_picture.hpp"
#include "ui/charts/sketch.hpp"

namespace speedlab {

// In diagrams_of_sums.cpp.
DiagramPanes scans_diagram();
DiagramPanes tree_diagram();
DiagramPanes reduction_diagram();
DiagramPanes bins_diagram();

// In diagrams_of_memory.cpp.
DiagramPanes banks_diagram();
DiagramPanes tiles_diagram();
/// It starts with the picture of the first wrong result, if there is one.
DiagramPanes halo_diagram(const LessonPicture& picture);

// In diagrams_of_order.cpp.
DiagramPanes race_diagram();
DiagramPanes wait_diagram();
/// Who drew which rows, and was busy when. It has a pane for each bar whose result tells both.
DiagramPanes rows_diagram(const LessonPicture& picture);

}  // namespace speedlab
