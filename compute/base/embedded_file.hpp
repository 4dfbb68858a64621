// The files that the build puts inside the programs: the workloads' source, the lessons and their
// recordings.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace speedlab {

struct EmbeddedFile {
  std::string_view path;  ///< From the project's root.
  std::string_view text;
};

/// Sorted by path. cmake/Embed.cmake writes its definition.
std::span<const EmbeddedFile> embedded_files();

/// Null if there is none.
inline const EmbeddedFile* find_embedded(std::string_view path) {
  const auto found = std::ranges::find(embedded_files(), path, &EmbeddedFile::path);
  return found == embedded_files().end() ? nullptr : &*found;
}

}  // namespace speedlab
