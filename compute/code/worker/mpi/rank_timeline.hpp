// Rank 0 gathers the ranks' logs of a traced execution, and makes one timeline of them.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "compute/code/worker/mpi/call_log.hpp"

namespace speedlab::worker {

constexpr int clock_trips = 12;

/// For every rank but 0.
inline void hand_in_log(MPI_Comm comm) {
  for (int trip = 0; trip < clock_trips; ++trip) {
    PMPI_Recv(nullptr, 0, MPI_BYTE, 0, 0, comm, MPI_STATUS_IGNORE);
    const double now = nanoseconds();
    PMPI_Send(&now, 1, MPI_DOUBLE, 0, 0, comm);
  }
  PMPI_Send(&call_log, sizeof call_log, MPI_BYTE, 0, 0, comm);
}

class RankTimeline {
 public:
  /// The execution began at `start` on rank 0's clock.
  RankTimeline(MPI_Comm comm, int ranks, double start) : logs_(ranks), origins_(ranks, start) {
    logs_[0] = call_log;
    for (int rank = 1; rank < ranks; ++rank) {
      origins_[rank] += lead_of_clock(comm, rank);
      PMPI_Recv(&logs_[rank], sizeof call_log, MPI_BYTE, rank, 0, comm, MPI_STATUS_IGNORE);
    }
  }

  [[nodiscard]] bool is_joined() const {
    return std::any_of(logs_.begin(), logs_.end(),
                       [](const CallLog& log) { return log.calls_made > log.call_count; });
  }

  /// The lanes, and then the first messages.
  void write(std::vector<Span>& spans, BatchTime& notice) {
    spans.clear();
    std::int64_t sent = 0;
    for (int rank = 0; rank < static_cast<int>(logs_.size()); ++rank) {
      add_lane(rank, spans);
      sent += logs_[rank].messages_sent;
    }
    const std::vector<Span> kept = messages();
    spans.insert(spans.end(), kept.begin(), kept.end());
    notice.spans = static_cast<std::int32_t>(spans.size());
    notice.messages_left_out = sent - static_cast<std::int64_t>(kept.size());
  }

 private:
  /// Cristian's method: the rank read its clock in the middle of the quickest round trip, give or
  /// take half of that. On one machine, the clocks count from whole seconds of the same one.
  static double lead_of_clock(MPI_Comm comm, int rank) {
    double quickest = HUGE_VAL;
    double lead = 0;
    for (int trip = 0; trip < clock_trips; ++trip) {
      double theirs = 0;
      const double asked = nanoseconds();
      PMPI_Send(nullptr, 0, MPI_BYTE, rank, 0, comm);
      PMPI_Recv(&theirs, 1, MPI_DOUBLE, rank, 0, comm, MPI_STATUS_IGNORE);
      const double length = nanoseconds() - asked;
      if (length < quickest) lead = theirs - asked - length / 2;
      quickest = std::min(quickest, length);
    }
    const double whole = std::round(lead / 1e9) * 1e9;
    return std::abs(lead - whole) <= quickest / 2 ? whole : lead;
  }

  [[nodiscard]] double shared(int rank, double time) const {
    return std::max(0.0, time - origins_[rank]);
  }

  void add_lane(int rank, std::vector<Span>& spans) const {
    const CallLog& log = logs_[rank];
    double reached = log.whole.begin;
    const auto go_on = [&](Work work, double until) {
      if (until <= reached) return;
      spans.push_back({rank, work, shared(rank, reached), shared(rank, until)});
      reached = until;
    };
    for (int index = 0; index < log.call_count; ++index) {
      go_on(Work::busy, log.calls[index].begin);
      go_on(Work::communication, log.calls[index].end);
    }
    go_on(Work::busy, log.whole.end);
  }

  /// Messages with the same two ends and the same tag arrive in the order of their sending.
  std::vector<Span> messages() {
    std::vector<Span> all;
    for (int rank = 0; rank < static_cast<int>(logs_.size()); ++rank) {
      for (int index = 0; index < logs_[rank].send_count; ++index) {
        const CallLog::End& sent = logs_[rank].sends[index];
        CallLog::End* receipts = logs_[sent.other].receipts;
        CallLog::End* none = receipts + logs_[sent.other].receipt_count;
        CallLog::End* found = std::find_if(receipts, none, [&](const CallLog::End& one) {
          return one.other == rank && one.tag == sent.tag;
        });
        if (found == none) continue;
        found->other = no_rank;
        const double begin = shared(rank, sent.time);
        all.push_back({rank, Work::message, begin, std::max(begin, shared(sent.other, found->time)),
                       sent.other, sent.bytes});
      }
    }
    std::sort(all.begin(), all.end(),
              [](const Span& one, const Span& other) { return one.begin < other.begin; });
    all.resize(std::min<std::size_t>(all.size(), CallLog::most_messages));
    return all;
  }

  std::vector<CallLog> logs_;
  std::vector<double> origins_;  ///< The start of the execution, on each rank's clock.
};

}  // namespace speedlab::worker
