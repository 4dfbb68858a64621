#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/model/report.hpp"

namespace speedlab {

/// Past runs, as a folder with one report file for each. There is no index and every write is
/// atomic, so that reading needs no lock and a kill at any moment loses nothing.
class History {
 public:
  /// The folder is made by the first save. `catalog` describes the runs of version 1.0.
  History(std::filesystem::path folder, Catalog catalog);

  /// Unique across processes. Later ids sort after earlier ones.
  static std::string new_id();

  /// Newest first. It reads no file, so a long history is quick to list.
  [[nodiscard]] std::vector<std::string> ids() const;

  /// Adds a run or replaces it. Throws std::runtime_error, naming the file and the cause.
  void save(const std::string& id, const Report& report) const;

  /// Throws InputError, as load_report() does.
  [[nodiscard]] Report load(const std::string& id) const;

  /// A run that is already gone is no error. Throws std::runtime_error if its file stays.
  void remove(const std::string& id) const;

  [[nodiscard]] std::filesystem::path path_of(const std::string& id) const;

 private:
  std::filesystem::path folder_;
  Catalog catalog_;
};

}  // namespace speedlab
