// The two modes of speedlab-opencl that take a user's file. Both run in the sandbox.
#pragma once

#include <filesystem>

namespace speedlab {

/// Builds the KernelJob in this file, and leaves its KernelFacts in the current folder.
void describe_kernel(const std::filesystem::path& job_file);

/// Builds it, and then takes orders as any worker does.
[[noreturn]] void serve_kernel(const std::filesystem::path& job_file);

}  // namespace speedlab
