#pragma once

#include <memory>

#include "compute/model/report.hpp"
#include "ui/charts/canvas.hpp"

namespace speedlab {

/// A chart that is in sight, with what it shows, for exports and the projector.
struct Exhibit {
  Chart chart;
  std::shared_ptr<const Report> report{};  ///< Null while the chart has no results.
  View view = View::times;
};

}  // namespace speedlab
