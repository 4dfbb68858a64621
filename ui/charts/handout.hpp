// A report or a lesson as one document, to hand out.
#pragma once

#include <filesystem>

#include "compute/backends/workload_code.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// A worksheet leaves out the answers, and all of the user's code. Neither holds a lab's tests.cpp
/// or, from version 2 on, its reference.
enum class HandoutKind { whole, worksheet };

/// One file, with its picture inside it. `code` is the report's workload, or null where this
/// version lacks that. Throws InputError where the view has nothing to show.
std::string handout_html(const Report& report, View view, const WorkloadCode* code,
                         HandoutKind kind);

/// Writes a PDF where the name ends in .pdf, and otherwise the HTML itself.
void save_handout(const std::string& html, const std::filesystem::path& path);

}  // namespace speedlab
