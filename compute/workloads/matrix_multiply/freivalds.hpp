#pragma once

#include "compute/backends/problem.hpp"

namespace speedlab::matrix_multiply {

/// Checks that C = A × B.
Check freivalds_check(const Problem& problem);

}  // namespace speedlab::matrix_multiply
