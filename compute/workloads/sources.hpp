// The workloads' source, as it was compiled, for people to read.
#pragma once

#include "compute/backends/workload_code.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

struct Source {
  std::string title;  ///< "Textbook, CUDA", or the name of a supporting file.
  std::string_view path;
  std::string_view text;
  const Variant* variant = nullptr;  ///< Null for a supporting file.
};

/// "float_sqrt_cuda.cu".
std::string variant_file_name(const Variant& variant);

/// A plain file as anyone can compile it: without Speedlab's `stopped()` line.
std::string copy_of_plain_file(std::string_view text);

/// The same without its comments, which would give a mistake away.
std::string plain_file_to_guess(std::string_view text);

/// The variants in the order of their levels, and then the other files in the workload's folder.
std::vector<Source> sources_of(const WorkloadCode& workload);

/// The variants most worth comparing, at most `most` of them: a mistake after the right code
/// that it spoils, or else the plan's own.
std::vector<const Variant*> variants_to_show(const Workload& workload, const Plan& plan,
                                             std::size_t most);

}  // namespace speedlab
