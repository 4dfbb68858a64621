#pragma once

#include "compute/backends/problem.hpp"

namespace speedlab {

/// For a problem whose buffer `count` must end up as a number that is known by other means.
inline Judge count_judge(const Problem& problem, long long expected) {
  return [count = problem.out<long long>("count"), expected](const std::stop_token&) {
    return Judgement{*count == expected, std::to_string(*count), std::to_string(expected), ""};
  };
}

}  // namespace speedlab
