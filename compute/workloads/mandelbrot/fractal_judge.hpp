#pragma once

#include <vector>

#include "compute/workloads/definition.hpp"

namespace speedlab::mandelbrot {

/// Finds the sure counts once, when they are first needed.
class FractalJudge {
 public:
  explicit FractalJudge(const Solved& solved);

  Judgement operator()(const std::stop_token& cancel);

 private:
  /// Of a pixel that is not sure, in the check's own orbit.
  struct Escape {
    int count;
    Index cell;

    auto operator<=>(const Escape&) const = default;
  };

  void find_sure(const std::stop_token& cancel);
  [[nodiscard]] bool is_wrong(Index cell) const;
  [[nodiscard]] Picture picture(const std::function<bool(Index cell)>& is_marked) const;

  std::vector<Argument> given_;
  const int* got_;
  Index rows_;
  Index columns_;
  int limit_;
  std::vector<int> sure_;
  std::vector<Escape> latest_;  ///< The latest first.
};

}  // namespace speedlab::mandelbrot
