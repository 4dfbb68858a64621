// How many of a kernel's warps a multiprocessor can hold, by CUDA's own calculator.
#pragma once

#include <optional>
#include <string>

#include "compute/base/range.hpp"

namespace speedlab {

struct Multiprocessor {
  int capability = 0;  ///< 90 for compute capability 9.0.
  int threads = 0;     ///< That it holds at once.
  int registers = 0;
  Index shared_bytes = 0;
  Index reserved_bytes = 0;  ///< Of those, for each block.
};

struct BlockNeeds {
  int threads = 0;
  int registers = 0;  ///< For each thread.
  Index shared_bytes = 0;
};

struct Occupancy {
  double share = 0;
  std::string limit;  ///< What keeps it below 1, such as "registers".
};

/// Nothing where CUDA does not answer, like the next.
std::optional<Multiprocessor> multiprocessor_of(int gpu);

std::optional<Occupancy> occupancy_of(const BlockNeeds& block, const Multiprocessor& room);

}  // namespace speedlab
