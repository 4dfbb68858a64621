// A check of one chosen call of `solve`, and what one CUDA thread did in it.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "compute/base/range.hpp"

namespace speedlab {

/// A CUDA thread, by its blockIdx and its threadIdx.
struct ThreadIndex {
  std::array<int, 3> block{};
  std::array<int, 3> thread{};

  auto operator<=>(const ThreadIndex&) const = default;
};

struct OneCall {
  Index size = 0;               ///< 0 is the smallest call that fails, which is then looked for.
  std::optional<Index> rows{};  ///< Where they are not as many as the columns.
  bool follows_thread = false;
  std::optional<ThreadIndex> thread{};  ///< Empty is the one that wrote the first wrong cell.
};

/// A followed thread's access to an array, or its wait at a barrier.
struct ThreadStep {
  enum class Act { read, write, update, barrier };

  Act act = Act::read;
  std::string header{};  ///< Empty for the file itself.
  int line = 0;
  Index launch = 1;  ///< Of those in this call.
  std::string array{};
  Index index = 0;       ///< In items, from the array's start.
  std::string cell{};    ///< "tile[1][0]".
  std::string value{};   ///< Empty where the access is outside its array.
  std::string before{};  ///< For an update.
  std::string remark{};  ///< "outside the array", or "which nothing has set".
};

struct FollowedThread {
  std::string name;      ///< "thread (1, 0) of block (0, 0)".
  std::string choice{};  ///< As `check --follow` takes it: "0,0:1,0".
  std::string remark{};  ///< Why this one, or why it has no step.
  std::vector<ThreadStep> steps{};
  Index steps_left_out = 0;  ///< Between the first ones and the last ones.
  Index gap = 0;             ///< The steps before those.
};

}  // namespace speedlab
