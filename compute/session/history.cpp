#include "compute/session/history.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <random>
#include <system_error>
#include <utility>

#include "compute/base/errors.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

/// Hidden files are no runs: drafts of writes, and editors' locks.
bool is_run_id(const std::string& id) {
  return !id.empty() && !id.starts_with('.') && id.find_first_of("/\\") == std::string::npos;
}

}  // namespace

History::History(std::filesystem::path folder, Catalog catalog)
    : folder_(std::move(folder)), catalog_(std::move(catalog)) {}

std::string History::new_id() {
  const auto now = std::chrono::system_clock::now();
  const auto second = std::chrono::floor<std::chrono::seconds>(now);
  return fmt::format("{:%Y%m%d-%H%M%S}-{:09}-{:08x}",
                     fmt::gmtime(std::chrono::system_clock::to_time_t(second)),
                     std::chrono::nanoseconds(now - second).count(), std::random_device()());
}

std::vector<std::string> History::ids() const {
  std::vector<std::string> found;
  std::error_code error;  // A folder that is not there yet holds no runs.
  for (std::filesystem::directory_iterator entry(folder_, error), end; entry != end;
       entry.increment(error)) {
    std::string id = entry->path().stem().string();
    if (entry->path().extension() == ".json" && is_run_id(id) && entry->is_regular_file(error)) {
      found.push_back(std::move(id));
    }
  }
  std::ranges::sort(found, std::greater());
  return found;
}

void History::save(const std::string& id, const Report& report) const {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (error) {
    throw std::runtime_error(
        fmt::format("Cannot write {}: {}.", path_of(id).string(), error.message()));
  }
  write_file(path_of(id), to_json(report));
}

Report History::load(const std::string& id) const { return load_report(path_of(id), catalog_); }

void History::remove(const std::string& id) const {
  std::error_code error;
  std::filesystem::remove(path_of(id), error);
  if (error) {
    throw std::runtime_error(
        fmt::format("Cannot delete {}: {}.", path_of(id).string(), error.message()));
  }
}

std::filesystem::path History::path_of(const std::string& id) const {
  if (!is_run_id(id)) throw InputError(in_quotes(id) + " is not the id of a run.");
  return folder_ / (id + ".json");
}

}  // namespace speedlab
