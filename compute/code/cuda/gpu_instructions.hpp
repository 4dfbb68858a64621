#pragma once

#include <string>

namespace speedlab {

/// One line of a kernel's IR, as lines that do on a CPU what it does on a GPU. `number` makes the
/// names of new values unique in their function.
std::string as_on_gpu(const std::string& line, std::size_t number);

}  // namespace speedlab
