#pragma once

#include <QSettings>
#include <QWidget>

#include "ui/state/history_store.hpp"

namespace speedlab {

/// Asks, without waiting, what becomes of the runs that the history could not write. Every answer
/// but Cancel tries to close the window again.
void ask_about_unsaved_runs(QWidget& window, HistoryStore& store, QSettings& settings);

}  // namespace speedlab
