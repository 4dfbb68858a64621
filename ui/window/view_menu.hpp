#pragma once

#include <QMenu>
#include <QSettings>

#include "ui/panels/report/projector.hpp"

namespace speedlab {

/// Fills the View menu, applies the remembered colours, and puts the axis switch beside the tabs.
void set_up_view_menu(QMenu& menu, ReportPane& pane, Projector& projector, QSettings& settings);

}  // namespace speedlab
