// Lesson files; docs/lesson-format.md has the format. Errors are InputErrors that name the field.
#pragma once

#include <filesystem>

#include "compute/model/lesson.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

inline constexpr int lesson_format = 1;
inline constexpr int longest_title = 100;
inline constexpr int longest_question = 300;
inline constexpr int longest_explanation = 2000;

/// What the file leaves open, such as the thread count, follows `cpu`.
Lesson parse_lesson(std::string_view json, const Catalog& catalog, const CpuInfo& cpu);

/// The same, and its errors name the file too.
Lesson load_lesson(const std::filesystem::path& path, const Catalog& catalog, const CpuInfo& cpu);

/// Leaves out the thread count if it is `cpu`'s own, so that it follows each student's machine.
std::string to_json(const Lesson& lesson, const CpuInfo& cpu);

}  // namespace speedlab
