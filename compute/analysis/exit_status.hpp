#pragma once

#include <algorithm>

#include "compute/model/report.hpp"

namespace speedlab {

/// The exit statuses of both programs.
inline constexpr int exit_ok = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_refused = 2;
inline constexpr int exit_interrupted = 130;

/// An unavailable back end is a failure only if the user asked for it by name, and no file was
/// checked in its place.
inline int exit_status_of(const Report& report, bool backends_named) {
  if (std::ranges::count(report.results, Status::checked, &Result::status) > 0)
    backends_named = false;
  const bool failed = std::ranges::any_of(report.results, [&](const Result& result) {
    if (result.job.attempt > 0) return false;
    return result.status() == Status::wrong || result.status() == Status::failed ||
           (backends_named && result.status() == Status::unavailable);
  });
  return failed ? exit_failure : exit_ok;
}

}  // namespace speedlab
