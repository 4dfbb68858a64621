#pragma once

#include "ui/charts/canvas.hpp"
#include "ui/state/attempt_log.hpp"

namespace speedlab {

/// The speed-ups of the latest attempts, as dots. A line joins those that had the same setting.
Chart plot_progress(std::vector<Attempt> attempts);

}  // namespace speedlab
