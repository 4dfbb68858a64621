#pragma once

#include <cstdint>
#include <string>

#include "compute/model/workload.hpp"
#include "compute/backends/cpu/aligned_array.hpp"

namespace speedlab {

/// Cells are shown as signed, but held unsigned, whose arithmetic wraps modulo 2³² by definition.
using Cell = std::uint32_t;

constexpr std::int32_t as_signed(Cell cell) { return static_cast<std::int32_t>(cell); }

/// Two row-major n×n inputs and one output. The workloads that use them add the check.
class Matrices : public Problem {
  AlignedArray<Cell> a_;
  AlignedArray<Cell> b_;
  AlignedArray<Cell> c_;

 public:
  Matrices(const Input& input, const std::stop_token& cancel);

  void poison(const std::stop_token& cancel) override;
  [[nodiscard]] bool is_quick_to_check() const override { return false; }

  [[nodiscard]] std::vector<Excerpt> excerpts() const override;
  [[nodiscard]] Index cells() const { return n * n; }

  const Index n;
  Cell* const a = a_.data();  ///< Variants only read this and `b`.
  Cell* const b = b_.data();
  Cell* const c = c_.data();

 protected:
  [[nodiscard]] std::int64_t sum_of_row(const Cell* row) const;
  /// Remembers the cell for excerpts(), and describes it.
  std::string note_wrong_cell(Index row, Index column, Cell expected);

 private:
  [[nodiscard]] Excerpt excerpt(const char* name, const Cell* matrix, Index row,
                                Index column) const;

  std::optional<WrongCell> wrong_cell_;
};

SizeSpec matrix_sizes(Index initial, std::vector<Index> presets);
OptionSpec matrix_data_option();

}  // namespace speedlab
