// What the definitions of the two matrix workloads share.
#pragma once

#include "compute/backends/problem.hpp"
#include "compute/workloads/common/matrices.hpp"

namespace speedlab {

SizeSpec matrix_sizes(Index initial, std::vector<Index> presets);

/// `of_b` says whether a band of C's rows needs the same band of B, or all of it.
std::vector<Parameter> matrix_parameters(Cut of_b);

OptionSpec matrix_data_option();

std::int64_t sum_of_row(const Matrices& m, const Cell* row);

/// Puts a cell of C into `verdict` as the first wrong one.
void blame_cell(Judgement& judgement, const Matrices& m, Index row, Index column, Cell expected);

}  // namespace speedlab
