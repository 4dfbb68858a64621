#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "compute/backends/problem.hpp"
#include "compute/model/variant.hpp"

namespace speedlab {

inline constexpr const char* textbook_level = "textbook";
inline constexpr const char* tuned_level = "tuned";

/// The relative cost of a level's first `items` work items. It projects stopped runs.
using CostCurve = double (*)(double items);

constexpr double even_cost(double items) { return items; }

/// The 32-bit operations that a level must do at a size, and the least bytes that it must move.
struct Effort {
  double operations = 0;
  double bytes = 0;
};

struct Level {
  std::string id;
  std::string title;
  std::string summary;                      ///< Follows the title above the level's bars.
  Effort (*effort)(double size) = nullptr;  ///< Null where the work cannot be counted.
  CostCurve cost = even_cost;
  bool mistake = false;  ///< Wrong on purpose. It runs only when named, and never gets a time.
};

inline Level mistake_level(std::string id, std::string title, std::string summary,
                           CostCurve cost = even_cost) {
  return {std::move(id), std::move(title), std::move(summary), nullptr, cost, true};
}

/// How a size reads: a count n, or the side of an N×N matrix.
enum class Shape { line, square };

struct SizeSpec {
  Shape shape = Shape::line;
  Index initial = 1;
  Index largest = 1;
  std::vector<Index> presets;
  Index bytes_per_item = 0;  ///< Host memory for each number, or for each cell position.

  Index items_per_unit = 1;  ///< On a line: 2 where it runs from −n to n.

  [[nodiscard]] Index items(Index size) const {
    return shape == Shape::square ? size * size : size * items_per_unit;
  }
  [[nodiscard]] Index bytes(Index size) const { return items(size) * bytes_per_item; }
};

struct OptionSpec {
  std::string id;
  std::string title;
  std::string help;
  std::string initial;
  std::vector<std::string> choices;  ///< Empty for an option that takes any 64-bit integer.

  /// The level and back end of the one variant whose own option this is. Without them, the option
  /// is part of the input.
  std::optional<std::pair<std::string, Backend>> owner = std::nullopt;
};

/// Everything that the form, the flags, the charts and the tests know about a problem.
struct Workload {
  std::string id;
  std::string title;
  std::string description;
  std::string answer_title;  ///< What the answer is, as a column heading.
  SizeSpec size;
  std::vector<OptionSpec> options;
  std::vector<Level> levels;
  std::vector<Variant> variants;
  std::function<std::unique_ptr<Problem>(const Input&, const std::stop_token&)> make_problem;

  /// Further inputs that each variant must solve, untimed, where the real answer proves too little.
  std::function<std::vector<Input>(const Input&)> probes = nullptr;

  // These return null for what the workload does not have.
  [[nodiscard]] const Level* find_level(std::string_view level) const;
  [[nodiscard]] const OptionSpec* find_option(std::string_view option) const;
  [[nodiscard]] const Variant* find_variant(std::string_view level, Backend backend) const;
};

}  // namespace speedlab
