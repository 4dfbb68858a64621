#include "ui/state/form_memory.hpp"

#include <algorithm>

#include "compute/workloads/built_in.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

using TextField = std::optional<std::string> PlanText::*;

QString sizes_key(const std::string& workload) { return qt(workload) + "/sizes"; }

/// These keys are stored on users' disks: never rename one.
std::vector<std::pair<QString, TextField>> stored_fields(const std::string& workload) {
  return {{sizes_key(workload), &PlanText::sizes},
          {qt(workload) + "/levels", &PlanText::levels},
          {"form/threads", &PlanText::threads},
          {"form/blocks", &PlanText::blocks},
          {"form/backends", &PlanText::backends},
          {"form/runs", &PlanText::runs},
          {"form/time_limit", &PlanText::time_limit},
          {"form/gpu", &PlanText::gpu},
          {"form/device", &PlanText::device},
          {"form/ranks", &PlanText::ranks},
          {"form/mpi_launcher", &PlanText::mpi_launcher}};
}

QString option_key(const std::string& workload, const std::string& option) {
  return qt(workload + "/option_" + option);
}

}  // namespace

const Workload& FormMemory::workload(const Catalog& catalog) const {
  const std::string id = settings_.value("form/workload").toString().toStdString();
  const auto found = std::ranges::find(catalog, id, &Workload::id);
  return found != catalog.end() ? *found : default_workload(catalog);
}

PlanText FormMemory::recall(PlanText text) const {
  const auto stored = [&](const QString& key, const std::string& otherwise) {
    // A value that someone edited and left unquoted is read as a list.
    return settings_.value(key, qt(otherwise)).toStringList().join(", ").toStdString();
  };
  for (const auto& [key, field] : stored_fields(text.workload)) {
    text.*field = stored(key, (text.*field).value_or(""));
  }
  for (auto& [option, value] : text.options)
    value = stored(option_key(text.workload, option), value);
  return text;
}

void FormMemory::remember_sizes(const std::string& workload, const QString& sizes) {
  settings_.setValue(sizes_key(workload), sizes);
}

void FormMemory::remember(const PlanText& text, const PlanText& defaults) {
  const auto store = [&](const QString& key, const std::string& value, const std::string& usual) {
    if (value == usual) {
      settings_.remove(key);
    } else {
      settings_.setValue(key, qt(value));
    }
  };
  settings_.setValue("form/workload", qt(text.workload));
  for (const auto& [key, field] : stored_fields(text.workload)) {
    store(key, (text.*field).value_or(""), (defaults.*field).value_or(""));
  }
  for (const auto& [option, value] : text.options) {
    store(option_key(text.workload, option), value, defaults.options.at(option));
  }
}

}  // namespace speedlab
