#include "ui/state/history_store.hpp"

#include <QCoreApplication>
#include <QScopedValueRollback>
#include <QStandardPaths>

#include <algorithm>
#include <functional>

#include "compute/base/errors.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

// The pause between tries doubles, since each takes a core from any run.
constexpr int first_retry_ms = 500;
constexpr int slowest_retry_ms = 30'000;

}  // namespace

HistoryStore::HistoryStore(const std::filesystem::path& folder, const Catalog& catalog)
    : folder_(folder), catalog_(catalog), files_(folder, catalog), writer_(files_, folder) {
  thread_.setMaxThreadCount(1);
  next_try_.setSingleShot(true);
  connect(&next_try_, &QTimer::timeout, this, &HistoryStore::retry);
}

std::vector<std::string> HistoryStore::ids() const {
  std::vector<std::string> all = files_.ids();
  for (const auto& [id, change] : unwritten_) {
    const auto place = std::ranges::lower_bound(all, id, std::greater());
    if (place == all.end() || *place != id) all.insert(place, id);
  }
  std::erase_if(all, [&](const std::string& id) { return being_removed_.contains(id); });
  return all;
}

std::shared_ptr<const Report> HistoryStore::load(const std::string& id) const {
  const auto found = unwritten_.find(id);
  return found != unwritten_.end() ? found->second->report
                                   : std::make_shared<const Report>(files_.load(id));
}

void HistoryStore::save(const std::string& id, const std::shared_ptr<const Report>& report) {
  change(id, {.report = report, .new_results = true});
}

void HistoryStore::rename(const std::string& id, const std::string& name) {
  try {
    const auto report = std::make_shared<Report>(*load(id));
    report->name = name;
    change(id, {.report = report, .new_name = true});
    Q_EMIT renamed(id, name);
  } catch (const InputError& error) {
    Q_EMIT failed(qt(error.what()));
  }
}

void HistoryStore::remove(const std::string& id) {
  unwritten_.erase(id);
  failing_.erase(id);
  being_removed_.insert(id);
  const auto erase = [this, id] { writer_.remove(id); };
  in_order(erase, [this, id](const QString& error) {
    being_removed_.erase(id);
    if (!error.isEmpty()) Q_EMIT failed(error);
  });
  Q_EMIT removed(id);
}

void HistoryStore::after_writes(const std::function<void()>& then) {
  in_order([] {}, [then](const QString& /*error*/) { then(); });
}

bool HistoryStore::flush() {
  const QScopedValueRollback quiet(flushing_, true);
  retry();
  thread_.waitForDone();
  QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
  return unwritten_.empty();
}

void HistoryStore::copy_unwritten_to(const std::filesystem::path& folder) const {
  for (const auto& [id, change] : unwritten_) History(folder, catalog_).save(id, *change->report);
}

void HistoryStore::forget_unwritten() {
  unwritten_.clear();
  failing_.clear();
}

void HistoryStore::change(const std::string& id, RunChange change) {
  if (const auto earlier = unwritten_.find(id); earlier != unwritten_.end()) {
    change.new_results |= earlier->second->new_results;
    change.new_name |= earlier->second->new_name;
  }
  unwritten_[id] = std::make_shared<const RunChange>(change);
  write(id);
  Q_EMIT saved(id, *change.report);
}

void HistoryStore::write(const std::string& id) {
  // Held weakly, so that versions which a slow disk has not reached are dropped, not piled up.
  const std::weak_ptr<const RunChange> version = unwritten_.at(id);
  const auto run = std::make_shared<std::optional<WrittenRun>>();
  const auto work = [this, id, version, run] {
    if (const auto wanted = version.lock()) *run = writer_.write(id, *wanted);
  };
  in_order(work, [this, id, version, run](const QString& error) {
    if (!is_unwritten(id)) return;
    if (!error.isEmpty()) {
      on_write_failed(id, error);
    } else if (unwritten_.at(id) == version.lock()) {
      on_written(id, *run);
    }
  });
}

void HistoryStore::on_written(const std::string& id, const std::optional<WrittenRun>& run) {
  const std::string own_name = unwritten_.at(id)->report->name;
  unwritten_.erase(id);
  if (failing_.erase(id) > 0 && failing_.empty()) Q_EMIT caught_up();
  if (!run) {
    Q_EMIT removed(id);
    return;
  }
  Q_EMIT written(id, *run);
  if (run->report->name != own_name) Q_EMIT renamed(id, run->report->name);
}

void HistoryStore::on_write_failed(const std::string& id, const QString& error) {
  const bool is_news = failing_.empty();
  failing_.insert(id);
  last_failure_ = error;
  if (is_news) {
    next_try_.start(first_retry_ms);
  } else if (!next_try_.isActive()) {
    next_try_.start(std::min(2 * next_try_.interval(), slowest_retry_ms));
  }
  if (!is_news || flushing_) return;
  Q_EMIT failed("The history cannot be saved. " + error +
                " Runs stay in the list, and are saved as soon as that is possible.");
}

void HistoryStore::retry() {
  for (const std::string& id : failing_) write(id);
}

void HistoryStore::in_order(std::function<void()> work, std::function<void(const QString&)> then) {
  thread_.start([this, work = std::move(work), then = std::move(then)] {
    QString error;
    try {
      work();
    } catch (const std::exception& failure) {
      error = qt(failure.what());
    }
    QMetaObject::invokeMethod(this, [then, error] { then(error); });
  });
}

std::filesystem::path default_history_folder() {
  return (QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/history")
      .toStdString();
}

}  // namespace speedlab
