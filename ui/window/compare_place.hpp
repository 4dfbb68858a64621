#pragma once

#include "ui/panels/history/history_list.hpp"
#include "ui/panels/machines/run_on_field.hpp"
#include "ui/window/lesson_actions.hpp"
#include "ui/window/side_panel.hpp"
#include "ui/window/window_parts.hpp"

namespace speedlab {

/// The first minute, and a demonstration: a few fields, Run, and the chart.
class ComparePlace : public QObject {
 public:
  ComparePlace(const WindowParts& parts, RunOnField& run_on, HistoryList& history,
               QAction& keep_previous, LessonActions& lessons);

  /// Keeps its layout in the settings.
  void remember() const;

 private:
  const WindowParts& parts_;
  SidePanel* side_;
};

}  // namespace speedlab
