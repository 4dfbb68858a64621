// What a workload's folder says about it in definition.cpp. Its variants are the folder's files
// that are named LEVEL_BACKEND; docs/adding-a-workload.md has an example.
#pragma once

#include <map>

#include "compute/backends/cpu/plain_cpu.hpp"
#include "compute/backends/workload_code.hpp"

namespace speedlab {

struct WorkloadDefinition {
  Workload workload;   ///< Without its variants.
  std::string fill{};  ///< The plain file that writes the inputs, in this folder or in common/.
  JudgeMaker make_call_judge = nullptr;  ///< In place of the next.
  std::function<Judge(const Problem&)> make_judge = nullptr;
  /// Further inputs that each variant must solve, untimed, where the real answer proves too little.
  std::function<std::vector<Input>(const Input&)> probes = nullptr;
  /// For checking other people's code, where the size alone seldom changes the answer.
  OptionVariation vary_options = nullptr;
  std::vector<Case> own_cases{};  ///< For other people's code too, beside the awkward sizes.
  CostCurve plain_cost = even_cost;
  StopLineUse stop_line_use = StopLineUse::always;
  std::map<std::string, BugQuote> bugs{};  ///< By the names of the mistakes' files.
  /// Of the cells of two right answers, for standalone programs, which compare with serial code.
  double share_that_may_differ = 0;
  /// By level, for plain kernels that are more than one launch of `solve`.
  std::map<std::string, OpenClHost> opencl_hosts{};
  bool transposes = false;  ///< Its output has as many columns as its input has rows.
};

}  // namespace speedlab
