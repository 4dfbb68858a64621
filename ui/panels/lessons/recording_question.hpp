#pragma once

#include <QString>

#include <filesystem>
#include <vector>

#include "compute/model/report.hpp"

namespace speedlab {

/// What to know before recording built-in lessons: how long that takes on this machine, whether
/// it lacks a GPU, and what in the folder would be replaced.
QString recording_question(const std::vector<Lesson>& lessons, const Catalog& catalog,
                           const Machine& machine, const std::filesystem::path& folder);

}  // namespace speedlab
