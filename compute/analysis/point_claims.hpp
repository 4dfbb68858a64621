#pragma once

#include "compute/analysis/claims.hpp"

namespace speedlab {

/// On one input's results: what has no time, who won, and then the details.
Claims claims_at(const Report& report, const Point& point, const Baselines& baselines);

/// Who won among these results, or nothing while that cannot be told. `baseline` may be null.
std::optional<Claim> claim_of_winner(const std::vector<const Result*>& results,
                                     const Result* baseline);

/// A gain over serial code of the same level, or over one thread, that the cores cannot explain.
std::optional<claim::Unexplained> unexplained_gain(const Report& report, const Result& result,
                                                   const Result* against);

/// Null where none has a time.
const Result* fastest_of(const std::vector<const Result*>& results);

}  // namespace speedlab
