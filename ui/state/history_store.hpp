#pragma once

#include <QObject>
#include <QThreadPool>
#include <QTimer>

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "ui/state/history_writer.hpp"

namespace speedlab {

/// The history as the UI thread sees it. A change shows at once, and reaches the disk in order on
/// another thread. A run that cannot be written stays in memory, and is tried again and again.
class HistoryStore : public QObject {
  Q_OBJECT

 public:
  /// `catalog` describes the runs of version 1.0, and must outlive the store.
  HistoryStore(const std::filesystem::path& folder, const Catalog& catalog);
  ~HistoryStore() override { thread_.waitForDone(); }

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  /// Newest first.
  [[nodiscard]] std::vector<std::string> ids() const;

  /// Throws InputError for a damaged or missing file.
  [[nodiscard]] std::shared_ptr<const Report> load(const std::string& id) const;

  /// The same from the file alone, so any thread may call it.
  [[nodiscard]] Report load_file(const std::string& id) const { return files_.load(id); }

  [[nodiscard]] bool is_unwritten(const std::string& id) const { return unwritten_.contains(id); }
  [[nodiscard]] std::filesystem::path path_of(const std::string& id) const {
    return files_.path_of(id);
  }

  /// Adds a run or replaces its results. A name that another window gave it is kept.
  void save(const std::string& id, const std::shared_ptr<const Report>& report);
  void rename(const std::string& id, const std::string& name);
  void remove(const std::string& id);

  /// Calls `then` once the disk has taken, or refused, every change so far.
  void after_writes(const std::function<void()>& then);

  /// Passes on a name that was found in a run's file.
  void learn_name(const std::string& id, const std::string& name) { Q_EMIT renamed(id, name); }

  /// Tries every unwritten run once more, and waits. True if none is left.
  [[nodiscard]] bool flush();
  [[nodiscard]] Index unwritten_count() const { return std::ssize(unwritten_); }
  [[nodiscard]] const QString& last_failure() const { return last_failure_; }

  /// Throws std::runtime_error, naming the file.
  void copy_unwritten_to(const std::filesystem::path& folder) const;
  void forget_unwritten();

 Q_SIGNALS:
  void saved(const std::string& id, const speedlab::Report& report);
  void written(const std::string& id, const speedlab::WrittenRun& run);
  void renamed(const std::string& id, const std::string& name);
  void removed(const std::string& id);
  void failed(const QString& message);
  /// All that had failed is now on the disk.
  void caught_up();

 private:
  void change(const std::string& id, RunChange change);
  void write(const std::string& id);
  void on_written(const std::string& id, const std::optional<WrittenRun>& run);
  void on_write_failed(const std::string& id, const QString& error);
  void retry();

  /// Does `work` on the writer's thread, and then calls `then` on this one with any error.
  void in_order(std::function<void()> work, std::function<void(const QString& error)> then);

  std::filesystem::path folder_;
  const Catalog& catalog_;
  History files_;
  HistoryWriter writer_;  ///< Used on thread_ alone.
  std::map<std::string, std::shared_ptr<const RunChange>> unwritten_;
  std::set<std::string> failing_;
  std::set<std::string> being_removed_;
  QString last_failure_;
  bool flushing_ = false;
  QTimer next_try_;
  QThreadPool thread_;
};

/// The user's own history, which all their windows share.
std::filesystem::path default_history_folder();

}  // namespace speedlab
