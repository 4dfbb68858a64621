#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace speedlab {

enum class Backend { serial, openmp, cuda };

inline constexpr std::array all_backends{Backend::serial, Backend::openmp, Backend::cuda};

/// The spelling in flags and files.
constexpr std::string_view id_of(Backend backend) {
  return std::array{"serial", "openmp", "cuda"}.at(static_cast<std::size_t>(backend));
}

/// The spelling in charts and tables.
constexpr std::string_view title_of(Backend backend) {
  return std::array{"Serial", "OpenMP", "CUDA"}.at(static_cast<std::size_t>(backend));
}

}  // namespace speedlab
