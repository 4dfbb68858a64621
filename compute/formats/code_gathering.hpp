#pragma once

#include <set>

#include "compute/formats/code_project.hpp"
#include "compute/formats/code_symbols.hpp"
#include "compute/model/code_file.hpp"

namespace speedlab {

/// A file with all that it includes and, on request, the sources that define what it calls.
/// All errors are InputErrors.
class Gathering {
 public:
  using Path = Project::Path;

  /// Reads the file's headers. The project must outlive this.
  Gathering(const Project& project, const Path& place, std::string source);

  [[nodiscard]] const Symbols& symbols() const { return symbols_; }
  [[nodiscard]] const Path& place() const { return place_; }
  [[nodiscard]] bool includes(const Path& place) const {
    return place != place_ && texts_.contains(place);
  }

  /// Adds a source that is linked whether or not it seems needed.
  void add_source(const Path& place, std::string text);

  /// Adds the sources that it needs. Its paths begin at the lowest folder that holds them all, so
  /// that the result does not depend on where the project lies.
  [[nodiscard]] CodeFile link();

 private:
  void add(const Path& place, std::string text);
  void add_included(const Path& from, const Path& named, bool is_angled);
  [[nodiscard]] std::optional<Path> find_included(const Path& from, const Path& named,
                                                  bool is_angled) const;
  void reach(const Path& folder);
  [[nodiscard]] std::vector<Path> candidates() const;
  [[nodiscard]] std::optional<Path> next_to_link();

  const Project* project_;
  Path place_;
  Path top_;  ///< The lowest folder that holds every file, and every path of an #include.
  std::map<Path, std::string> texts_;
  std::vector<Path> linked_;
  std::set<std::string> angled_;  ///< As in CodeFile.
  std::size_t bytes_ = 0;
  Symbols symbols_;
  std::map<Path, Symbols> others_;  ///< Of the sources that were looked at for linking.
};

}  // namespace speedlab
