// The code that follows from a lab's parameters: declarations, and outlines of its files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/model/workload.hpp"

namespace speedlab {

struct LabFunction {
  std::string result;
  std::string name;
  std::string parameters;

  [[nodiscard]] std::string declaration() const {
    return result + " " + name + "(" + parameters + ")";
  }
  bool operator==(const LabFunction&) const = default;
};

/// The function that Speedlab calls, `fill` and `judge`, in that order.
std::vector<LabFunction> lab_functions(const Workload& workload);

/// The code, with the definition of `before` now declared as `after`. The parameter that a launch
/// adds, such as CUDA's block, stays. Code that has no such definition stays as it is.
std::string redeclared(const std::string& code, const LabFunction& before,
                       const LabFunction& after);

/// The function's line, from 1, if the code defines it.
std::optional<int> line_of_definition(const std::string& code, const std::string& name);

std::string reference_outline(const Workload& workload);
/// These two are added to `tests`, which is what tests.cpp holds so far.
std::string with_fill_outline(const Workload& workload, const std::string& tests);
std::string with_judge_outline(const Workload& workload, const std::string& tests);
std::string header_outline();

}  // namespace speedlab
