// What the emulator and the translation of the kernels, in compute/code/cuda/, agree on.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "compute/code/worker/observations.hpp"

namespace speedlab::worker {

/// A `poll` is a volatile read of what seems to be a flag.
enum class Touch : std::uint8_t { read, write, volatile_read, volatile_write, poll, atomic };

/// The instructions of inline PTX that the emulator knows.
enum class Ptx {
  unknown,
  nothing,
  lane,
  lower_lanes,
  warp,
  multiprocessor,
  clock,
  block_fence,
  fence,
  barrier,
  trap,
  exit
};

constexpr std::string_view built_in_indices[]{"threadIdx", "blockIdx", "blockDim", "gridDim"};

inline bool is_built_in_index(std::string_view name) {
  return std::count(std::begin(built_in_indices), std::end(built_in_indices), name) > 0;
}

// Each core has a room for shared memory. The `extern` array comes first, and then a slot for each
// of the kernel's other arrays. The space between them catches a stray index.
constexpr std::size_t dynamic_shared_offset = std::size_t{96} << 10;
constexpr std::size_t first_shared_slot = std::size_t{420} << 10;
constexpr std::size_t shared_reach = std::size_t{16} << 10;
constexpr std::size_t shared_slot = (std::size_t{48} << 10) + 2 * shared_reach;

// The fast copy of a kernel and the host's code each look up their addresses in an AddressMap.
constexpr std::uintptr_t kernel_map_address = std::uintptr_t{1} << 44;
constexpr std::uintptr_t host_map_address = std::uintptr_t{3} << 44;

struct SharedCode {
  const char* name;
  std::int64_t bytes;
  std::int64_t offset;  ///< In the room.
  ArrayShape shape;
};

using KernelBody = void (*)(void** arguments);

/// The rows of the section speedlab_kernels.
struct KernelCode {
  const char* name;
  std::int64_t unit;
  KernelBody watched;
  KernelBody fast;
  const SharedCode* const* shared;  ///< Up to a null.
  std::int32_t most_threads;        ///< 0 without __launch_bounds__.
  bool shows_order;                 ///< The order of its blocks can change what it does.
  bool prints;
};

/// The rows of the section speedlab_variables.
struct VariableCode {
  const char* name;
  std::int64_t unit;
  char* address;
  std::int64_t bytes;
  std::int64_t space;
  ArrayShape shape;
};

}  // namespace speedlab::worker
