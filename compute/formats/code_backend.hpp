#pragma once

#include "compute/model/code_file.hpp"

namespace speedlab {

/// Sets `backend` and `takes_block`, from the file's name and all of its text.
void recognise_backend(CodeFile& file, const std::string& function);

}  // namespace speedlab
