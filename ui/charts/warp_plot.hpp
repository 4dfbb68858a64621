// A warp's 32 threads, drawn against the memory that they touch.
#pragma once

#include "compute/model/check.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// The line's costliest request: its sectors, or its banks.
Chart plot_cost(const LineCost& cost, const std::string& file);

/// A slow request alone, for a cause whose words stand above it. Null if no lane takes part.
Chart plot_warp(const WarpAccess& warp);

/// `title` says where it was found. Where the file is not on show, `code` is the faulty statement,
/// and stands in place of its line number.
Chart plot_collision(const Collision& collision, const std::string& title,
                     const std::string& code = "");

}  // namespace speedlab
