// A check's outcome in words, for the terminal, the window and a result.
#pragma once

#include <string>
#include <vector>

#include "compute/model/check.hpp"
#include "compute/model/code_file.hpp"

namespace speedlab {

/// Its threadIdx, as a finding names it: "33", or "(1, 1)" in a block of two dimensions.
std::string thread_of_lane(const WarpAccess& warp, int lane);

/// Whether a request costs at least twice what its bytes need, and more than a plain one.
bool is_slow(const LineCost& cost);

/// "A warp's read of “a” takes 32 sectors, where 4 would do."
std::string cost_sentence(const LineCost& cost);

/// What usually mends a slow line.
std::string cost_advice(const LineCost& cost);

/// "Passed, with no finding.", "Wrong, with 2 findings.", or why the check did not end.
std::string check_verdict(const CheckReport& report);

/// Which checks ran and on what, and which did not.
std::vector<std::string> check_method(const CheckReport& report);

/// What a check of one call has to say beside that call's grids.
std::vector<std::string> one_call_words(const CheckReport& report);

/// What stands in place of a time for CUDA code that was right without a GPU.
std::string on_emulation(const Inspection& inspection);

/// Findings, also at a race's other line, and slow lines as warnings.
std::vector<Diagnostic> diagnostics_of(const Inspection& inspection);

std::string check_text(const CheckReport& report);

}  // namespace speedlab
