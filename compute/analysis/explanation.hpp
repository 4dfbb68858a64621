// The words that go with a chart.
#pragma once

#include "compute/analysis/claims.hpp"
#include "compute/analysis/times_chart.hpp"

namespace speedlab {

struct Explanation {
  std::string question{};  ///< A lesson's.
  std::string headline{};
  std::vector<std::string> lines{};
  std::vector<std::string> warnings{};  ///< These go wherever the figures go.
};

/// The first claim is the headline.
Explanation explanation_of(const Report& report, const Claims& claims);

/// `leading` claims come before those on the page's own results.
Explanation explain_page(const Report& report, const Page& page, Claims leading = {});

/// For the table of all results.
Explanation explain_table(const Report& report);

/// For the chart that a lesson is about: its answer becomes the headline, or a warning says why
/// not.
Explanation with_lesson(const Report& report, Explanation explanation);

}  // namespace speedlab
