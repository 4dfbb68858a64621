#pragma once

#include <QSettings>

#include <optional>
#include <vector>

#include "compute/model/machine.hpp"
#include "compute/session/remote/launcher.hpp"

namespace speedlab {

struct SavedMachine {
  Launcher launcher;
  /// From the last contact, so that the form can follow the machine without a login or a queue.
  std::optional<Machine> facts{};
};

std::vector<SavedMachine> load_machines(QSettings& settings);

/// Puts `machine` in place of the one called `name`, or adds it; nothing deletes that one. Machines
/// that another window has saved meanwhile are kept.
void store_machine(QSettings& settings, const std::string& name,
                   const std::optional<SavedMachine>& machine);

}  // namespace speedlab
