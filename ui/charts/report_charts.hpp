// The charts of a report, for the window's tabs and for pictures made without it.
#pragma once

#include <functional>

#include "compute/model/report.hpp"
#include "ui/charts/bar_row.hpp"

namespace speedlab {

struct ExplainedChart {
  Chart chart;
  Explanation explanation{};  ///< The chart draws as much of it as its venue takes.
};

/// One entry of a view's selector. It is drawn only when chosen, and the report must outlive it.
struct ChartChoice {
  std::string label;
  std::function<ExplainedChart()> draw;
  std::optional<std::size_t> result = std::nullopt;  ///< The one whose timeline it is, if so.
  std::optional<Job> job = std::nullopt;  ///< That of the one result which it shows, if so.
};

struct ViewSettings {
  TimeAxis axis = TimeAxis::linear;
  const Report* earlier = nullptr;  ///< To compare with.
  bool kernels_alone = false;       ///< CUDA bars leave their copies out.
};

/// Whether showing kernels alone would change anything.
bool has_kernel_times(const Report& report);

/// The two threads of the lesson's race, if it has one.
std::optional<Chart> collision_chart(const Report& report);

/// Empty where the report has nothing for that view.
std::vector<ChartChoice> choices_of(const Report& report, View view, ViewSettings settings);

/// Why a view has no choices.
std::string why_empty(View view);

/// A lesson's own view; or else Scaling for a sweep that is too long for bars, and Times otherwise.
View natural_view(const Report& report);

/// The entry to start on: for timelines, all on one scale, or else the last parallel result that is
/// traced or can be.
std::size_t first_choice(const Report& report, const std::vector<ChartChoice>& choices);

struct FirstChart : ExplainedChart {
  std::string left_out;  ///< A sentence, if the view has other charts too.
};

/// Throws InputError where the report has nothing for that view.
FirstChart first_chart(const Report& report, View view, const ViewSettings& settings = {});

}  // namespace speedlab
