#pragma once

#include <QObject>
#include <QThreadPool>

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "compute/formats/history.hpp"

namespace speedlab {

/// The history as the UI thread sees it. A change shows at once, and reaches the disk in order on
/// another thread. A run that cannot be written stays in memory until the window closes.
class HistoryStore : public QObject {
  Q_OBJECT

 public:
  explicit HistoryStore(const std::filesystem::path& folder);
  ~HistoryStore() override { flush(); }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Newest first.
  [[nodiscard]] std::vector<std::string> ids() const;

  /// Throws InputError for a damaged or missing file.
  [[nodiscard]] std::shared_ptr<const Report> load(const std::string& id) const;

  [[nodiscard]] bool is_unwritten(const std::string& id) const { return unwritten_.contains(id); }
  [[nodiscard]] std::filesystem::path path_of(const std::string& id) const {
    return files_.path_of(id);
  }

  void save(const std::string& id, const std::shared_ptr<const Report>& report);
  void rename(const std::string& id, const std::string& name);
  void remove(const std::string& id);

  /// Waits until every change is on the disk.
  void flush() { writer_.waitForDone(); }

 Q_SIGNALS:
  void saved(const std::string& id, const speedlab::Report& report);
  void written(const std::string& id);
  void renamed(const std::string& id, const std::string& name);
  void removed(const std::string& id);
  void failed(const QString& message);

 private:
  /// Does `work` on the writer's thread, and then calls `then` on this one with any error.
  void in_order(std::function<void()> work, std::function<void(const QString& error)> then);

  std::filesystem::path folder_;
  History files_;
  std::map<std::string, std::shared_ptr<const Report>> unwritten_;
  std::set<std::string> being_removed_;
  bool told_of_failure_ = false;
  QThreadPool writer_;
};

/// The user's own history, which all their windows share.
std::filesystem::path default_history_folder();

}  // namespace speedlab
