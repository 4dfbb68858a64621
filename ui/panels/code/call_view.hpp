#pragma once

#include "compute/model/check.hpp"

namespace speedlab {

/// What the Debug tab shows of one file: a call's arrays, the prints, and a thread's steps.
struct CallView {
  std::optional<ShownCall> call{};
  Printed output{};
  std::optional<FollowedThread> followed{};
  std::vector<std::string> words{};  ///< What a check of one call found, or why it could not run.
};

}  // namespace speedlab
