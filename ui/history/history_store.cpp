#include "ui/history/history_store.hpp"

#include <QStandardPaths>

#include <algorithm>
#include <functional>

#include "compute/core/errors.hpp"
#include "ui/qt_text.hpp"

namespace speedlab {

HistoryStore::HistoryStore(const std::filesystem::path& folder) : folder_(folder), files_(folder) {
  writer_.setMaxThreadCount(1);
}

std::vector<std::string> HistoryStore::ids() const {
  std::vector<std::string> all = files_.ids();
  for (const auto& [id, report] : unwritten_) {
    if (std::ranges::find(all, id) == all.end()) all.push_back(id);
  }
  std::erase_if(all, [&](const std::string& id) { return being_removed_.contains(id); });
  std::ranges::sort(all, std::greater());
  return all;
}

std::shared_ptr<const Report> HistoryStore::load(const std::string& id) const {
  const auto found = unwritten_.find(id);
  return found != unwritten_.end() ? found->second
                                   : std::make_shared<const Report>(files_.load(id));
}

void HistoryStore::save(const std::string& id, const std::shared_ptr<const Report>& report) {
  unwritten_[id] = report;
  // Held weakly, so that versions which a slow disk has not reached are dropped, not piled up.
  const std::weak_ptr<const Report> version = report;
  const auto write = [this, id, version] {
    if (const auto wanted = version.lock()) files_.save(id, *wanted);
  };
  in_order(write, [this, id, version](const QString& error) {
    if (!error.isEmpty()) {
      if (std::exchange(told_of_failure_, true)) return;
      Q_EMIT failed("The history cannot be saved. " + error +
                    " Runs stay in the list until this window closes; File > Save Report keeps "
                    "one elsewhere.");
    } else if (is_unwritten(id) && unwritten_.at(id) == version.lock()) {
      unwritten_.erase(id);
      Q_EMIT written(id);
    }
  });
  Q_EMIT saved(id, *report);
}

void HistoryStore::rename(const std::string& id, const std::string& name) {
  try {
    const auto report = std::make_shared<Report>(*load(id));
    report->name = name;
    save(id, report);
    Q_EMIT renamed(id, name);
  } catch (const InputError& error) {
    Q_EMIT failed(qt(error.what()));
  }
}

void HistoryStore::remove(const std::string& id) {
  unwritten_.erase(id);
  being_removed_.insert(id);
  const auto erase = [this, id] {
    std::error_code unreachable;  // Then it was never written.
    if (std::filesystem::exists(path_of(id), unreachable)) files_.remove(id);
  };
  in_order(erase, [this, id](const QString& error) {
    being_removed_.erase(id);
    if (!error.isEmpty()) Q_EMIT failed(error);
  });
  Q_EMIT removed(id);
}

void HistoryStore::in_order(std::function<void()> work, std::function<void(const QString&)> then) {
  writer_.start([this, work = std::move(work), then = std::move(then)] {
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
