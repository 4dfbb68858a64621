// Reading the files that users name. All errors are InputErrors.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"

namespace speedlab {

/// `kind` names what the limit is for.
void require_size(std::uintmax_t bytes, std::size_t most_mib, std::string_view kind);

std::string read_file(const std::filesystem::path& path, std::size_t most_mib,
                      std::string_view kind);

/// Whether an argument that may be one of `names` is a file instead. A name wins over a file.
bool names_a_file(const std::string& argument, const std::vector<std::string>& names);

/// Puts the file's name before any error from `read`.
template <class Read>
auto naming_file(const std::filesystem::path& path, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw InputError("Cannot open " + one_line(path.string()) + ": " + error.what());
  }
}

}  // namespace speedlab
