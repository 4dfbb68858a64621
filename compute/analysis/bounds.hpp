// Which of the machine's limits binds a result, and what spoils a measurement.
#pragma once

#include <string>
#include <vector>

#include "compute/analysis/claims.hpp"

namespace speedlab {

/// The limits of the processor that a result ran on.
struct Ceiling {
  double bandwidth;
  double operations;
  Index cache;
  double copying = 0;  ///< In bytes a second, from the host to a device.
};

Ceiling ceiling_for(const Report& report, const Result& result);

/// Whose limit a result is held against: "the GPU", "the OpenCL device" or "2 cores".
std::string limited_processor(const Report& report, const Result& result);

/// False on a device that shares the host's memory.
bool copies_cross_bus(const Report& report, const Result& result);

/// The limits are measurements too, and can be passed by a little. Far above one, it does not
/// apply.
inline constexpr double far_above_a_limit = 1.25;

/// Where a result's operations and bytes come from.
enum class Counts {
  own,         ///< Its level has them.
  textbook,    ///< They are the problem's own work, and the code may do less: a user's file.
  other_units  ///< They are the textbook level's too, and the integer rate is no limit for them.
};

Counts counts_of(const Report& report, const Result& result);

/// Null for a result without a time, or whose work cannot be counted. A level without counts of its
/// own, such as a user's file, has the textbook level's.
const Effort* effort_of(const Report& report, const Result& result);

/// "the textbook's counts", or for a lab "the reference's counts".
std::string borrowed_counts_label(const Report& report);

/// On a GPU, that of the kernels alone.
Duration computing_time(const Result& result);

/// The share of a device result's time that goes to copies, where it has both parts.
std::optional<double> copy_share(const Result& result);

/// "memory-bound: 91% of the measured bandwidth", "fits in cache: 120 GB/s", and so on. Empty where
/// the work cannot be counted, or the limits are not known.
std::string bound_of(const Report& report, const Result& result);

/// The same in whole sentences, for a reader who asks how far is left: "It reaches 2% of the speed
/// of arithmetic that was measured for 2 cores."
std::string bound_sentences(const Report& report, const Result& result);

/// Only where the result reaches most of a measured limit. A user's file must do so even by the
/// counts of the level that does least, since it may be as clever as that.
std::optional<claim::AtLimit> limit_reached(const Report& report, const Result& result);

/// One line for each limit that was measured, as a name and a value.
std::vector<std::pair<std::string, std::string>> describe_limits(const Limits& limits);

/// Whether other programs were using cores that the result needed while it was timed.
bool shares_cores(const Machine& machine, const Result& result);

/// Sentences on a debug build, wide spreads and other load, where the report has them.
std::vector<std::string> warnings_of(const Report& report);

/// The cores that a result could use. Its other hosts are taken to be like the first.
int cores_for(const Machine& machine, const Result& result);

/// Whether its ranks and their threads are more than those cores.
bool has_crowded_ranks(const Machine& machine, const Result& result);

/// The share of a passed result's time that its ranks spent in MPI's calls, on average.
std::optional<double> communication_share(const Result& result);

}  // namespace speedlab
