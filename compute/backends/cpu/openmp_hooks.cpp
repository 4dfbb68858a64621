// The hooks that trace the built-in plain files. A worker has the same ones for a user's file.
#include "compute/backends/cpu/hooks/llvm_openmp.hpp"
#include "compute/backends/cpu/hooks/openmp_waits.hpp"
#include "compute/backends/cpu/hooks/tasks.hpp"
