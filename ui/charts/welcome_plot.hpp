#pragma once

#include "compute/model/machine.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// The first screen: the three bars that Run will draw, still empty, and what else there is to do.
Chart plot_welcome(const Machine& machine);

}  // namespace speedlab
