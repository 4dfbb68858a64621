#pragma once

#include <QMenu>
#include <QSettings>

#include "ui/panels/report/report_pane.hpp"

namespace speedlab {

/// Fills the View menu, applies the remembered colours, and puts the axis switch beside the tabs.
void set_up_view_menu(QMenu& menu, ReportPane& pane, QSettings& settings,
                      const std::function<void(bool hide_bars)>& project);

}  // namespace speedlab
