#pragma once

#include <algorithm>
#include <span>
#include <string_view>

namespace speedlab {

/// A file that the build has put inside the programs.
struct EmbeddedFile {
  std::string_view path;  ///< From the project's root.
  std::string_view text;
};

/// Sorted by path. cmake/Embed.cmake writes the functions that return these.
using EmbeddedFiles = std::span<const EmbeddedFile>;

/// Null if there is none.
inline const EmbeddedFile* find_embedded(EmbeddedFiles files, std::string_view path) {
  const auto found = std::ranges::find(files, path, &EmbeddedFile::path);
  return found == files.end() ? nullptr : &*found;
}

}  // namespace speedlab
