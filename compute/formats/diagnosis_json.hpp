#pragma once

#include <string>

#include "compute/model/diagnosis.hpp"

namespace speedlab {

/// As docs/why-slow.md describes it.
std::string to_json(const Diagnosis& diagnosis);

}  // namespace speedlab
