// What is said of a made-up report.
#pragma once

#include "compute/analysis/point_claims.hpp"
#include "compute/analysis/sweep.hpp"

namespace speedlab::testing {

inline Claims first_claims(const Report& report) {
  return claims_at(report, points_of(report).front(), Baselines(report));
}

inline std::vector<std::string> first_sentences(const Report& report) {
  return sentences_of(report, first_claims(report));
}

/// Its claims point into the report.
inline ScalingChart chart_of_sweep(const Report& report) {
  return scaling_chart(report, sweeps_of(report).at(0),
                       Baselines(report, Baselines::Kind::by_level));
}

inline std::vector<std::string> sweep_sentences(const Report& report) {
  return sentences_of(report, chart_of_sweep(report).claims);
}

}  // namespace speedlab::testing
