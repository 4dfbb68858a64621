// The lessons that come with Speedlab, and recordings of lessons. All errors are InputErrors.
#pragma once

#include <filesystem>

#include "compute/model/report.hpp"

namespace speedlab {

/// In teaching order. What a lesson leaves open, such as the thread count, follows `cpu`.
std::vector<Lesson> built_in_lessons(const Catalog& catalog, const CpuInfo& cpu);

/// "Week 9: Atomics", as in docs/course.md.
std::string week_title(int week);

/// A built-in lesson by its name, or else the one in a file.
Lesson find_lesson(const std::string& name_or_file, const Catalog& catalog, const CpuInfo& cpu);

/// A recording can never be traced later, so its plan traces every result.
Plan plan_to_record(const Lesson& lesson);

std::filesystem::path recording_path(const std::filesystem::path& folder, const std::string& name);

/// "mine.recording.json" for "mine.lesson.json".
std::filesystem::path recording_beside(std::filesystem::path lesson_file);

bool has_recording(const Lesson& lesson);

/// Makes the folder, and tries it out before minutes are spent. Throws std::runtime_error.
void prepare_recordings_folder(const std::filesystem::path& folder);

/// Refuses a folder that holds no recording.
void require_recordings(const std::filesystem::path& folder);

/// Marks the report as a recording and writes it. Throws std::runtime_error, naming the file.
void save_recording(Report report, const std::filesystem::path& folder, const std::string& name);

/// The recording in `folder` if that has one, and otherwise the one that comes with Speedlab.
/// A lesson from a file has its own beside that.
Report find_recording(const Lesson& lesson, const Catalog& catalog,
                      const std::filesystem::path& folder = {});

}  // namespace speedlab
