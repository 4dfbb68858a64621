#pragma once

#include <QMainWindow>
#include <QSettings>

#include "compute/model/lab.hpp"

namespace speedlab {

/// Asks where the lab's zip for Gradescope goes, and writes it while the window stays alive.
void export_autograder(QMainWindow& window, QSettings& settings, const Lab& lab);

}  // namespace speedlab
