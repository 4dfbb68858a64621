#include "ui/state/run_autosave.hpp"

#include "compute/base/errors.hpp"

namespace speedlab {

RunAutosave::RunAutosave(RunController& controller, HistoryStore& store)
    : controller_(controller), store_(store) {
  connect(&controller, &RunController::started, this, [this] {
    id_ = History::new_id();
    name_.clear();
    save();
  });
  connect(&controller, &RunController::report_changed, this, [this] {
    changed_in_pause_ = true;
    if (!pause_.isActive()) save();
  });
  connect(&controller, &RunController::tracing, this, &RunAutosave::take_stored_name);
  connect(&controller, &RunController::finished, this, &RunAutosave::save);

  pause_.setSingleShot(true);
  connect(&pause_, &QTimer::timeout, this, [this] {
    if (changed_in_pause_) save();
  });
  connect(&store, &HistoryStore::renamed, this,
          [this](const std::string& entry, const std::string& name) {
            if (entry == id_) name_ = name;
          });
  connect(&store, &HistoryStore::removed, this, [this](const std::string& entry) {
    if (entry == id_) id_.clear();
  });
}

std::shared_ptr<const Report> RunAutosave::snapshot() const {
  auto report = std::make_shared<Report>(controller_.report());
  report->name = name_;
  return report;
}

void RunAutosave::adopt(const Report& report, const std::string& id) {
  id_ = id;
  name_ = report.name;
  controller_.adopt(report);
}

void RunAutosave::save() {
  changed_in_pause_ = false;
  if (id_.empty()) return;
  store_.save(id_, snapshot());
  // Writing takes a core from the run, for longer the more results there are.
  pause_.start(200 + static_cast<int>(controller_.report().results.size() / 4));
}

/// Another window may have renamed or deleted the run, and saving a trace must not undo that.
void RunAutosave::take_stored_name() {
  if (id_.empty()) return;
  try {
    name_ = store_.load(id_)->name;
  } catch (const InputError&) {
    id_.clear();
  }
}

}  // namespace speedlab
