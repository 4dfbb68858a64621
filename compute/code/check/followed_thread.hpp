// Runs one call again under the emulator, to see what one of its threads does.
#pragma once

#include "compute/code/check/checked_run.hpp"

namespace speedlab {

/// The target's scope has its `only` case. Without a `thread`, it takes the one that wrote the
/// first wrong cell of `call`, or else the first thread.
FollowedThread follow_thread(const CheckTarget& target, const std::optional<ThreadIndex>& thread,
                             const std::optional<ShownCall>& call);

}  // namespace speedlab
