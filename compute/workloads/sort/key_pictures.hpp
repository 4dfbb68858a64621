// Keys as bars, whose height and brightness are the key's.
#pragma once

#include <functional>
#include <span>

#include "compute/model/picture.hpp"

namespace speedlab::sort {

/// Some of the keys as they are, and below that after each round of a merge sort.
Picture picture_of_merges(std::span<const unsigned> keys);

/// Evenly spaced keys. A bar is marked if `is_wrong` holds for any key that it stands for.
Picture picture_of_keys(std::span<const unsigned> keys, const std::function<bool(Index)>& is_wrong);

}  // namespace speedlab::sort
