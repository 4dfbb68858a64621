#pragma once

#include <gtest/gtest.h>

#include <string>
#include <utility>
#include <vector>

#include "compute/measure/runner.hpp"
#include "tests/support/built_in.hpp"

namespace speedlab::testing {

/// One sample of each result, with no time limit for a busy machine to trip over.
inline Plan quick_plan(const Workload& workload, std::vector<Index> sizes,
                       std::vector<Backend> backends, const std::string& level = "textbook") {
  Plan plan;
  plan.workload = workload.id;
  for (const OptionSpec& option : workload.options) plan.options[option.id] = {option.initial};
  plan.sizes = std::move(sizes);
  plan.threads = {2};
  plan.blocks = {Block{}};
  plan.backends = std::move(backends);
  plan.levels = {level};
  plan.runs = 1;
  plan.time_limit = {};
  return plan;
}

inline ::testing::AssertionResult has_status(const Result& result, Status status) {
  return ::testing::AssertionResult(result.status() == status)
         << job_name("", result.job) << " is " << id_of(result.status()) << ". " << result.message;
}

}  // namespace speedlab::testing
