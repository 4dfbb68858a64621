// Lecture files; docs/lesson-format.md has the format. Errors are InputErrors that name the file.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace speedlab {

/// Lessons in order: the names of built-in ones, and the absolute paths of files.
using Lecture = std::vector<std::string>;

Lecture load_lecture(const std::filesystem::path& path);

/// Files are named from the lecture's own folder, so that they can move together.
std::string lecture_json(const Lecture& lecture, const std::filesystem::path& path);

}  // namespace speedlab
