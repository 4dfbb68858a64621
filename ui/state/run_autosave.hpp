#pragma once

#include "ui/state/history_store.hpp"

namespace speedlab {

/// The latest run's entry in the history, which may be renamed or deleted while the run goes on.
class RunAutosave : public QObject {
 public:
  explicit RunAutosave(HistoryStore& store);

  /// Saves go to a new entry from now on.
  void begin();

  /// Empty once the entry is deleted.
  [[nodiscard]] const std::string& id() const { return id_; }

  /// Returns what it saved: the report, under the name that its entry has now.
  std::shared_ptr<const Report> save(Report report);

 private:
  HistoryStore& store_;
  std::string id_;
  std::string name_;
};

}  // namespace speedlab
