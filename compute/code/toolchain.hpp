// Finds the machine's compilers, in the order in which the build looks for them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "compute/model/machine.hpp"

namespace speedlab {

struct Toolchain {
  std::filesystem::path compiler;
  std::string title;                  ///< "g++ 12.2.0".
  std::string identity;               ///< Changes when the compiler does.
  std::vector<std::string> choice{};  ///< For nvcc, the host compiler and the architecture.
  int major = 0;                      ///< The version of the compiler for the host.
  std::vector<std::filesystem::path> folders{};  ///< Where it and its libraries are installed.
  std::filesystem::path archer{};                ///< That library, if it was looked for.
  bool is_clang = false;
  /// The folder of Clang's ThreadSanitizer as a shared library, which links in a third of the time.
  std::filesystem::path shared_sanitizer{};
};

// These throw Unavailable, with the command that installs what is missing.

Toolchain find_host_toolchain();

/// The machine's mpicxx. Its `choice` holds flags for every unit.
Toolchain find_mpi_toolchain();

/// A Clang with ThreadSanitizer, LLVM's OpenMP and Archer, which tells the one of the other.
Toolchain find_archer_toolchain();

/// A Clang whose CUDA front end the emulator can use: that of CXX, or else one with OpenMP.
Toolchain find_emulator_toolchain();

/// Each nvcc that the driver can serve, with each host compiler: the likeliest pair first.
std::vector<Toolchain> find_cuda_toolchains(const CudaInfo& cuda, const GpuInfo& gpu);

}  // namespace speedlab
