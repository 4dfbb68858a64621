#include "ui/state/saved_machines.hpp"

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/formats/machine_json.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

std::optional<Machine> facts_from(const std::string& text, const std::string& name) {
  try {
    return parse_far_machine(text, name);
  } catch (const InputError&) {
    return std::nullopt;  // The next contact brings them again.
  }
}

}  // namespace

// The keys are stored on users' disks: never rename one.
std::vector<SavedMachine> load_machines(QSettings& settings) {
  // A value that someone edited and left unquoted is read as a list.
  const auto text = [&](const char* key) {
    return settings.value(key).toStringList().join(',').toStdString();
  };
  settings.sync();
  std::vector<SavedMachine> machines;
  const int count = std::min(settings.beginReadArray("machines"), 1000);
  for (int index = 0; index < count; ++index) {
    settings.setArrayIndex(index);
    if (text("name").empty()) continue;
    machines.push_back({{text("name"), text("launcher"), text("cli"), text("allow_code") == "true"},
                        facts_from(text("facts"), text("name"))});
  }
  settings.endArray();
  return machines;
}

void store_machine(QSettings& settings, const std::string& name,
                   const std::optional<SavedMachine>& machine) {
  std::vector<SavedMachine> machines = load_machines(settings);
  auto place =
      std::ranges::find(machines, name, [](const SavedMachine& one) { return one.launcher.name; });
  if (place != machines.end()) place = machines.erase(place);
  if (machine) machines.insert(place, *machine);

  settings.remove("machines");
  settings.beginWriteArray("machines");
  for (int index = 0; index < std::ssize(machines); ++index) {
    const SavedMachine& saved = machines[index];
    settings.setArrayIndex(index);
    settings.setValue("name", qt(saved.launcher.name));
    settings.setValue("launcher", qt(saved.launcher.command));
    settings.setValue("cli", qt(saved.launcher.cli));
    if (saved.launcher.allows_code) settings.setValue("allow_code", "true");
    if (saved.facts) settings.setValue("facts", qt(far_machine_text(*saved.facts)));
  }
  settings.endArray();
}

}  // namespace speedlab
