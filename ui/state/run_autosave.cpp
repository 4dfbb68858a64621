#include "ui/state/run_autosave.hpp"

namespace speedlab {

RunAutosave::RunAutosave(HistoryStore& store) : store_(store) {
  connect(&store, &HistoryStore::renamed, this,
          [this](const std::string& entry, const std::string& name) {
            if (entry == id_) name_ = name;
          });
  connect(&store, &HistoryStore::removed, this, [this](const std::string& entry) {
    if (entry == id_) id_.clear();
  });
}

void RunAutosave::begin() {
  id_ = History::new_id();
  name_.clear();
}

std::shared_ptr<const Report> RunAutosave::save(Report report) {
  report.name = name_;
  auto saved = std::make_shared<const Report>(std::move(report));
  if (!id_.empty()) store_.save(id_, saved);
  return saved;
}

}  // namespace speedlab
