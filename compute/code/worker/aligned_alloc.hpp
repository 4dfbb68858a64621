#pragma once

#include <cstddef>

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): the linker's names.
extern "C" void* __real_aligned_alloc(std::size_t alignment, std::size_t bytes);

/// The C library takes a size that is no multiple of the alignment, but the sanitizers do not.
extern "C" void* __wrap_aligned_alloc(std::size_t alignment, std::size_t bytes) {
  const std::size_t spare = alignment > 0 ? (alignment - bytes % alignment) % alignment : 0;
  return __real_aligned_alloc(alignment, bytes + spare);
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)
