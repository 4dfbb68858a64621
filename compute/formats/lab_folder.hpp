// From a lab's folder to a Lab. It compiles nothing, and all errors are InputErrors.
#pragma once

#include <filesystem>
#include <string>

#include "compute/formats/lab_json.hpp"

namespace speedlab {

/// The data that only the teacher has.
inline constexpr std::string_view hidden_data_folder = "hidden/";

/// An id for a lab in a folder of this name.
std::string lab_id(const std::string& folder_name);

/// Takes the folder, or a file in it.
Lab load_lab(const std::filesystem::path& path);

/// The same for a folder that is held in memory, whose code has no headers but lab.h.
Lab lab_of_files(const std::string& name, const LabData::Files& files);

/// The path in the folder that lab.json gives for the task, or else "task.md".
std::string task_name_of(const std::string& json);

LabData lab_data_of(LabData::Files files);

}  // namespace speedlab
