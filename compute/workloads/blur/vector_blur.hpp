#pragma once

#include "compute/model/machine.hpp"
#include "compute/workloads/blur/tuned.hpp"

namespace speedlab::blur {

void blur_rows(const Photo& photo, Range rows, const Caches& caches);

}  // namespace speedlab::blur
