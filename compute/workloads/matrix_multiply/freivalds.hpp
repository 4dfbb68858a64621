#pragma once

#include "compute/backends/problem.hpp"

namespace speedlab::matrix_multiply {

/// Checks that C = A × B.
Judge freivalds_judge(const Problem& problem);

}  // namespace speedlab::matrix_multiply
