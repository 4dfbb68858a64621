#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace speedlab {

/// How a whole program is started, as a shell would start it. Its paths are absolute.
struct Invocation {
  std::vector<std::string> arguments{};
  std::filesystem::path input{};  ///< Its standard input. Empty where nobody types.
  /// That of its file with `main`, whose files it may read. Empty where it has none on disk.
  std::filesystem::path own_folder{};
  /// Where the user typed the arguments. Empty is its own folder.
  std::filesystem::path typed_in{};

  auto operator<=>(const Invocation&) const = default;
};

}  // namespace speedlab
