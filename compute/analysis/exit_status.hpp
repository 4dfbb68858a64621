#pragma once

#include <algorithm>

#include "compute/model/check.hpp"
#include "compute/model/report.hpp"

namespace speedlab {

/// The exit statuses of both programs.
inline constexpr int exit_ok = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_refused = 2;
inline constexpr int exit_interrupted = 130;

/// A user's file that got no verdict is a failure. An unavailable back end is one only if the user
/// asked for it by name, and no file was checked in its place.
inline int exit_status_of(const Report& report, bool backends_named) {
  if (std::ranges::count(report.results, Status::checked, &Result::status) > 0)
    backends_named = false;
  const bool failed = std::ranges::any_of(report.results, [&](const Result& result) {
    if (result.job.attempt > 0) return false;
    return result.status() == Status::wrong || result.status() == Status::failed ||
           (result.status() == Status::unavailable &&
            (backends_named || !result.job.code.empty() || report.plan.lab));
  });
  return failed ? exit_failure : exit_ok;
}

/// 1 for a fault; else 2 if anything was left unchecked.
inline int exit_status_of(const CheckReport& report) {
  if (std::ranges::any_of(report.findings, &Finding::is_fault)) return exit_failure;
  const bool is_whole = report.end == Inspection::End::complete && report.unchecked.empty();
  return is_whole ? exit_ok : exit_refused;
}

}  // namespace speedlab
