#pragma once

#include "compute/code/recipes.hpp"

namespace speedlab {

/// Clang's CUDA front end reads each file for the device and for the host. Speedlab then makes the
/// kernels fit for the CPU, and Clang builds both halves. `flags` are the user's, and `linked` is
/// what every program's last command names.
void make_for_emulator(const CallSource& source, Words flags, const Words& linked, Recipe& recipe);

}  // namespace speedlab
