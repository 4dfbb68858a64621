#pragma once

#include <QTimer>

#include "ui/state/history_store.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab {

/// Keeps the controller's report in the history while it grows, so that a kill loses little.
class RunAutosave : public QObject {
 public:
  RunAutosave(RunController& controller, HistoryStore& store);

  /// The entry of the controller's report. Empty for an opened file or a deleted run.
  [[nodiscard]] const std::string& id() const { return id_; }

  /// The controller's report, under the name that it has now.
  [[nodiscard]] std::shared_ptr<const Report> snapshot() const;

  /// Gives the idle controller another report, whose traces are then saved under `id`.
  void adopt(const Report& report, const std::string& id);

 private:
  void save();
  void take_stored_name();

  RunController& controller_;
  HistoryStore& store_;
  std::string id_;
  std::string name_;
  QTimer pause_;
  bool changed_in_pause_ = false;
};

}  // namespace speedlab
