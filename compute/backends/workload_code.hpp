#pragma once

#include <memory>
#include <random>

#include "compute/backends/execution.hpp"
#include "compute/backends/plain_function.hpp"
#include "compute/backends/problem.hpp"
#include "compute/base/embedded_file.hpp"

namespace speedlab {

/// The relative cost of a variant's first `items` work items. It projects stopped runs.
using CostCurve = double (*)(double items);

constexpr double even_cost(double items) { return items; }

/// Gives a problem without data other options, which change its answer and not its cost.
using OptionVariation = std::function<Input(Input, std::mt19937_64&)>;

/// One call of `solve` that has returned.
struct Solved {
  std::vector<Argument> given;       ///< By position. An `inout` is as it was at the start.
  std::vector<const void*> results;  ///< The outputs, in their order.
};

/// Checks a call of any shape, where two right answers may differ.
using JudgeMaker = std::function<Judge(const Solved&)>;

/// One untimed input for a user's file, with its judge.
struct Case {
  Input input;
  std::optional<Range> units = std::nullopt;  ///< Other rows or numbers than the input's own.
  bool wide = false;                          ///< With values from all of their type.
  bool is_counted = false;                    ///< The emulator counts what its accesses cost.
  std::map<std::string, double> values{};     ///< Floating-point parameters that it sets itself.
  JudgeMaker make_judge = nullptr;            ///< In place of the workload's.
  std::string name{};                         ///< Of a teacher's case.
  bool is_fixed = false;                      ///< If it fails, no smaller size is sought.
  std::optional<std::uint32_t> own_seed{};

  /// Of its random input.
  [[nodiscard]] std::uint32_t seed() const {
    return own_seed.value_or(static_cast<std::uint32_t>(input.size));
  }
};

/// The seed of a lab's timed input.
inline constexpr std::uint32_t seed_of_problems = 1;

/// A variant, with what runs it.
struct VariantCode : Variant {
  Preparation<Cpu> prepare_cpu = nullptr;
  Preparation<Gpu> prepare_gpu = nullptr;  ///< Empty in a build without CUDA.
  CostCurve cost = even_cost;
  const EmbeddedFile* source = nullptr;
  const PlainFunction* plain = nullptr;  ///< Its `solve`, if it is a plain file.
  OpenClHost write_steps = nullptr;
};

/// A workload's description, with what makes, solves and checks its problems.
struct WorkloadCode : Workload {
  ProblemRules rules{};
  /// Further inputs that each variant must solve, untimed, where the real answer proves too little.
  std::function<std::vector<Input>(const Input&)> probes = nullptr;
  std::vector<Case> own_cases{};  ///< For files, beside the awkward sizes.
  OptionVariation vary_options = nullptr;
  JudgeMaker make_call_judge = nullptr;
  double share_that_may_differ = 0;
  bool transposes = false;          ///< Its output has as many columns as its input has rows.
  std::vector<VariantCode> code{};  ///< In the order of `variants`.

  EmbeddedFiles files{};  ///< Those of its own folder, among others.
  std::string folder{};   ///< Ends in a slash.
  const EmbeddedFile* fill_source = nullptr;

  void set_code(std::vector<VariantCode> all) {
    code = std::move(all);
    variants.assign(code.begin(), code.end());
  }

  /// Null if there is no such variant.
  [[nodiscard]] const VariantCode* find_code(std::string_view level, Backend backend) const {
    const Variant* variant = find_variant(level, backend);
    return variant == nullptr ? nullptr
                              : &code[static_cast<std::size_t>(variant - variants.data())];
  }

  [[nodiscard]] std::unique_ptr<Problem> make_problem(const Input& input,
                                                      const std::stop_token& cancel) const {
    return std::make_unique<Problem>(*this, rules, input, cancel);
  }
};

}  // namespace speedlab
