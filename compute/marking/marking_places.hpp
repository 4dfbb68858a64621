// Where a marking reads and writes.
#pragma once

#include "compute/marking/marking.hpp"

namespace speedlab {

std::filesystem::path marks_folder_of(const Marking& marking);

/// The files of the marking's lab, without any that are among the submissions.
std::vector<std::filesystem::path> lab_files_of(const Marking& marking);

/// Throws InputError if the marks or their CSV file would lie on a submission or on the lab.
void require_outputs_apart(const Marking& marking);

}  // namespace speedlab
