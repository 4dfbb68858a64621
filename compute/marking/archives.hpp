// Zip, tar and other archives, through libarchive.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>

namespace speedlab {

/// Writes a zip whole or not at all. `files` has their bytes by their paths, which are UTF-8.
/// Throws std::runtime_error, naming the file and the cause.
void write_zip(const std::filesystem::path& zip, const std::map<std::string, std::string>& files,
               const std::set<std::string>& executable = {});

}  // namespace speedlab
