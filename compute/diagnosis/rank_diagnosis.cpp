#include "compute/diagnosis/rank_diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/analysis/timeline.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// Below this share of the time, no change to the messages gains a quarter.
constexpr double much_communication = 0.2;
/// For each rank. Fewer are the dealing out and the gathering.
constexpr Index many_messages = 20;
/// Where the machine's limits are not known: the bytes that cost as much as a message's start.
constexpr double usual_small_message = 4096;

struct Traffic {
  Index messages = 0;
  Index largest_bytes = 0;  ///< Of those that the trace kept.
};

Traffic traffic_in(const Trace& trace) {
  Traffic traffic{std::ssize(trace.messages) + trace.messages_left_out};
  for (const TracedMessage& message : trace.messages)
    traffic.largest_bytes = std::max(traffic.largest_bytes, message.bytes);
  return traffic;
}

/// The middle one, since dealing out may send a few that are far larger than the rest.
Index usual_bytes(const Trace& trace) {
  std::vector<TracedMessage> messages = trace.messages;
  const auto middle = messages.begin() + std::ssize(messages) / 2;
  std::ranges::nth_element(messages, middle, {}, &TracedMessage::bytes);
  return middle->bytes;
}

/// Whether most of the time in MPI is what the ranks compute less than the busiest of them.
bool add_waiting(const std::vector<TimelineLane>& lanes, Bottleneck& cause) {
  const auto [idlest, busiest] = std::ranges::minmax_element(lanes, {}, &TimelineLane::busy);
  double lacking = 0;
  double communicating = 0;
  for (const TimelineLane& lane : lanes) {
    lacking += busiest->busy - lane.busy;
    communicating += lane.communicating;
  }
  if (lacking <= 0.5 * communicating) return false;
  cause.evidence += fmt::format(
      " Most of that is waiting for the slowest: rank {} computes for {} of a traced run, and rank "
      "{} for {}.",
      busiest - lanes.begin(), part_label(busiest->busy), idlest - lanes.begin(),
      part_label(idlest->busy));
  cause.advice =
      "Give the ranks equal work: deal out small pieces in turn, or as they become free.";
  cause.cure = {"mandelbrot", "workers", Backend::mpi, "schedules"};
  return true;
}

void add_messages(const Limits& limits, const Trace& trace, Bottleneck& cause) {
  cause.cure = {"", "", Backend::mpi, "communication"};
  if (trace.messages.empty()) {
    cause.evidence += " A traced run shows no send, so this is in collective calls.";
    cause.advice = "Call them less often, and give each rank only the data that it needs.";
    return;
  }
  const Traffic traffic = traffic_in(trace);
  const bool knows_limits = limits.mpi_latency > 0 && limits.mpi_bandwidth > 0;
  const double small =
      knows_limits ? limits.mpi_latency * limits.mpi_bandwidth : usual_small_message;
  const Index usual = usual_bytes(trace);
  if (traffic.messages >= many_messages * trace.lanes && static_cast<double>(usual) <= small) {
    cause.evidence += fmt::format(" A traced run sends {}, most of them of {} or less.",
                                  count_of(traffic.messages, "message"), format_bytes(usual));
    if (knows_limits) {
      cause.evidence += fmt::format(" However small, a message takes {} here.",
                                    format_duration(Seconds(limits.mpi_latency)));
    }
    cause.advice = "Send fewer and larger messages, or compute while they travel.";
    cause.cure = {"heat", "overlap", Backend::mpi, "halos"};
    return;
  }
  cause.evidence +=
      fmt::format(" A traced run sends {}, of up to {}.", count_of(traffic.messages, "message"),
                  format_bytes(traffic.largest_bytes));
  if (knows_limits) {
    cause.evidence +=
        fmt::format(" Large messages move at {} here.", format_rate(limits.mpi_bandwidth, "B"));
  }
  cause.advice = "Send each rank only the data that it needs, or do more work for each byte sent.";
}

}  // namespace

void diagnose_on_ranks(const Report& report, const Result& result, Diagnosis& diagnosis) {
  diagnosis.remarks.emplace_back(
      "For an MPI file, only the time in MPI's calls and the messages are measured. Collective "
      "calls count in that time, but not among the messages. Its lines, "
      "caches, vector instructions and threads are not: explain its serial version for those.");
  const std::optional<double> share =
      result.measurement() ? communication_share(result) : std::nullopt;
  if (!share) return;
  diagnosis.tallies.push_back({"communication", "Time in MPI", *share, part_label(*share)});
  if (result.trace) {
    const Index messages = traffic_in(*result.trace).messages;
    diagnosis.tallies.push_back(
        {"messages", "Messages", static_cast<double>(messages), group_digits(messages)});
  }
  // A rank that waits for a core is in MPI's calls too, and that is no fault of the code.
  if (*share < much_communication || has_crowded_ranks(report.machine, result)) return;
  Bottleneck cause{.kind = BottleneckKind::communication,
                   .weight = *share,
                   .evidence = fmt::format("The ranks spend {} of their time in MPI's calls.",
                                           part_label(*share))};
  if (result.trace && !add_waiting(lanes_of(*result.trace, result.job.backend), cause))
    add_messages(report.machine.limits, *result.trace, cause);
  diagnosis.causes.push_back(std::move(cause));
}

}  // namespace speedlab
