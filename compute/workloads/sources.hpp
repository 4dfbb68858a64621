// The workloads' source, as it was compiled, for people to read.
#pragma once

#include <vector>

#include "compute/model/plan.hpp"

namespace speedlab {

struct Source {
  std::string title;  ///< "Textbook CUDA", or the name of a supporting file.
  std::string_view path;
  std::string_view text;
  const Variant* variant = nullptr;  ///< Null for a supporting file.
  int opening_line = 0;              ///< Where its loop or kernel begins, from 0.
  std::string marked{};              ///< The faulty code of a mistake.
};

/// The variants in the order of their levels, and then the other files in the workload's folder.
std::vector<Source> sources_of(const Workload& workload);

/// The variants most worth comparing, at most `most` of them: a mistake after the textbook code
/// that it spoils, or else the plan's own.
std::vector<const Variant*> variants_to_show(const Workload& workload, const Plan& plan,
                                             std::size_t most);

/// One complete .cu file with the workload's textbook variants, at the plan's largest size and its
/// first thread count, block and options. Throws InputError if the workload has none.
std::string standalone_program(const Plan& plan, const std::string& file_name);

}  // namespace speedlab
