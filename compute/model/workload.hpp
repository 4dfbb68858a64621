#pragma once

#include <algorithm>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "compute/model/code_rules.hpp"
#include "compute/model/parameter.hpp"
#include "compute/model/variant.hpp"

namespace speedlab {

inline constexpr const char* textbook_level = "textbook";
inline constexpr const char* pinned_level = "pinned";  ///< Its copies are from pinned memory.
inline constexpr const char* tuned_level = "tuned";

/// The 32-bit operations that a level must do, and the least bytes that it must move.
struct Effort {
  Formula operations;
  Formula bytes;
  std::optional<Formula> least_bytes = std::nullopt;  ///< Where `bytes` holds only for long work.

  [[nodiscard]] double bytes_at(const Input& input) const {
    const double usual = bytes.at(input);
    return least_bytes ? std::max(usual, least_bytes->at(input)) : usual;
  }

  bool operator==(const Effort&) const = default;
};

/// What a level uses only on a GPU. A chart credits it where the machine has it.
struct GpuAids {
  bool tensor_cores = false;
  bool pinned_copies = false;

  bool operator==(const GpuAids&) const = default;
};

struct Level {
  std::string id;
  std::string title;
  std::string summary;                          ///< Follows the title above the level's bars.
  std::optional<Effort> effort = std::nullopt;  ///< Empty where the work cannot be counted.
  bool mistake = false;  ///< Wrong on purpose. It runs only when named, and never gets a time.
  GpuAids gpu_aids{};    ///< They follow the summary.

  bool operator==(const Level&) const = default;
};

inline Level mistake_level(std::string id, std::string title, std::string summary) {
  return {std::move(id), std::move(title), std::move(summary), std::nullopt, true};
}

/// A tuned level whose CUDA code copies from pinned memory.
inline Level tuned_with_pinning(std::string summary, std::optional<Effort> effort = std::nullopt,
                                bool uses_tensor_cores = false) {
  return {tuned_level,       "Tuned", std::move(summary),
          std::move(effort), false,   {uses_tensor_cores, true}};
}

/// How a size reads: a count n, or the side of an N×N matrix.
enum class Shape { line, square };

struct SizeSpec {
  Shape shape = Shape::line;
  Index initial = 1;
  Index largest = 1;
  std::vector<Index> presets;
  Index items_per_unit = 1;  ///< On a line: 2 where it runs from −n to n.
  std::string name = "n";
  bool is_exponent = false;  ///< Each step at least doubles a lab's arrays, as k does in 2^k.

  [[nodiscard]] Index items(Index size) const {
    return shape == Shape::square ? size * size : size * items_per_unit;
  }

  bool operator==(const SizeSpec&) const = default;
};

struct OptionSpec {
  /// A lab's further sizes are integers, and its settings may have decimals.
  enum class Kind { plain, size, real };

  std::string id;
  std::string title;
  std::string help;
  std::string initial;
  std::vector<std::string> choices;  ///< Empty for an option that takes an integer.
  /// The level and back end of the one variant whose own option this is. Without them, the option
  /// is part of the input.
  std::optional<std::pair<std::string, Backend>> owner = std::nullopt;
  std::pair<Index, Index> bounds{std::numeric_limits<Index>::min(),
                                 std::numeric_limits<Index>::max()};
  Kind kind = Kind::plain;

  bool operator==(const OptionSpec&) const = default;
};

/// How long work is cut into calls of `solve`, along the parameters that have a Cut.
enum class Portions {
  any,
  none,        ///< The rows depend on each other. The Cuts only give other shapes to check.
  even_counts  ///< The units are steps in time, and an odd number of them costs a copy.
};

/// Everything that the form, the flags and the charts know about a problem. It holds no code, and
/// each report carries a copy.
struct Workload {
  std::string id;
  std::string title;
  std::string description;
  std::string answer_title;  ///< What the answer is, as a column heading.
  SizeSpec size;
  std::vector<Parameter> parameters;  ///< Those of `solve`.
  std::vector<OptionSpec> options{};
  std::vector<Level> levels;
  std::vector<Variant> variants{};  ///< By level, and then by back end.
  Portions portions = Portions::any;
  bool draws = false;              ///< Its check gives pictures.
  bool takes_image = false;        ///< The first buffer may be a picture of the user's.
  Index check_bytes_per_item = 0;  ///< The memory that its check needs.
  CodeRules code_rules{};

  // These return null for what the workload does not have.
  [[nodiscard]] const Level* find_level(std::string_view level) const;
  [[nodiscard]] const OptionSpec* find_option(std::string_view option) const;
  [[nodiscard]] const Variant* find_variant(std::string_view level, Backend backend) const;

  /// Gives it the level `code`, on every back end.
  void add_code_level();

  [[nodiscard]] bool has_more_sizes() const;
  /// With the default of each option that is not given, as in the calls below.
  [[nodiscard]] Input input_at(Index problem_size, Options given = {}) const;
  /// The first parameter that does not fit this input, or null.
  [[nodiscard]] const Parameter* misfit(const Input& input) const;

  /// The bytes that `solve` works on.
  [[nodiscard]] Index buffer_bytes(Index problem_size, const Options& given = {}) const;
  /// The host memory that a problem of this size takes.
  [[nodiscard]] Index memory(Index problem_size, const Options& given = {}) const;
  /// The bytes that must cross the bus to a GPU.
  [[nodiscard]] double bytes_copied_in(Index problem_size, const Options& given = {}) const;
};

/// The workloads on offer, in the order in which the form lists them.
using Catalog = std::vector<Workload>;

}  // namespace speedlab
