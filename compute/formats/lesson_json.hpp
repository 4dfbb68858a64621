// Lesson files; docs/lesson-format.md has the format. Errors are InputErrors that name the field.
#pragma once

#include <filesystem>

#include "compute/model/lesson.hpp"
#include "compute/model/machine.hpp"

namespace speedlab {

/// Only a lesson with a lab or code is written in format 2, so older versions read the others.
inline constexpr int lesson_format = 2;
inline constexpr int longest_title = 100;
inline constexpr int longest_question = 300;
inline constexpr int longest_explanation = 2000;

/// What the file leaves open, such as the thread count, follows `cpu`.
Lesson parse_lesson(std::string_view json, const Catalog& catalog, const CpuInfo& cpu);

/// The same, and its errors name the file too.
Lesson load_lesson(const std::filesystem::path& path, const Catalog& catalog, const CpuInfo& cpu);

/// Leaves out the thread count if it is `cpu`'s own, so that it follows each student's machine.
/// It leaves out a lab's hidden cases and hidden data too.
std::string to_json(const Lesson& lesson, const CpuInfo& cpu);

/// The plan as a lesson or its recording may hold it: without earlier attempts, and without its
/// lab's hidden cases and hidden data.
Plan plan_for_lesson(Plan plan);

}  // namespace speedlab
