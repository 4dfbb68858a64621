// What one rank did in MPI during one execution.
#pragma once

#include <mpi.h>

#include "compute/base/span_joining.hpp"
#include "compute/code/worker/channel.hpp"
#include "compute/code/worker/mpi/watch.hpp"

namespace speedlab::worker {

/// Its times are those of the rank's own clock.
struct CallLog {
  static constexpr int most_calls = 999;
  static constexpr int most_messages = 2000;

  struct Stretch {
    double begin;
    double end;
  };

  struct End {
    int other;  ///< The rank at the message's other end.
    int tag;
    double time;
    std::int64_t bytes;
  };

  Stretch whole{};
  std::int64_t calls_made = 0;
  std::int64_t messages_sent = 0;
  int call_count = 0;
  int send_count = 0;
  int receipt_count = 0;
  Stretch calls[most_calls]{};
  End sends[most_messages]{};
  End receipts[most_messages]{};
};

inline CallLog call_log;
inline int room_for_calls = 0;  ///< In the log. It is 0 unless the execution is traced.
inline double time_in_calls = 0;
inline int messages_under_way = 0;  ///< Sends and receives that have returned before their end.

inline int world_rank(int rank, MPI_Comm comm) {
  if (rank == MPI_ANY_SOURCE) return any_rank;
  if (rank < 0 || comm == MPI_COMM_NULL) return no_rank;
  if (comm == MPI_COMM_WORLD) return rank;
  static MPI_Group world = [] {
    MPI_Group all{};
    PMPI_Comm_group(MPI_COMM_WORLD, &all);
    return all;
  }();
  int size = 0;
  int joins_two_groups = 0;
  PMPI_Comm_size(comm, &size);
  PMPI_Comm_test_inter(comm, &joins_two_groups);
  if (rank >= size || joins_two_groups != 0) return no_rank;
  MPI_Group group{};
  int found = no_rank;
  PMPI_Comm_group(comm, &group);
  PMPI_Group_translate_ranks(group, 1, &rank, world, &found);
  PMPI_Group_free(&group);
  return found;
}

/// Lives for as long as one of the user's calls of MPI lasts.
class InCall {
 public:
  /// Without a rank to send to or to receive from, it may do both.
  template <std::size_t Length>
  explicit InCall(const char (&name)[Length], int to = no_rank, int from = no_rank)
      : before_(rank_state.phase) {
    static_assert(Length <= sizeof rank_state.call);
    std::memcpy(rank_state.call, name, Length);
    rank_state.to = to;
    rank_state.from = from;
    rank_state.may_send = to != no_rank || from == no_rank || messages_under_way > 0 ? 1 : 0;
    rank_state.may_receive = from != no_rank || to == no_rank || messages_under_way > 0 ? 1 : 0;
    ++rank_state.calls;
    rank_state.phase = Phase::in_call;
  }

  InCall(const InCall&) = delete;
  InCall& operator=(const InCall&) = delete;

  ~InCall() {
    rank_state.phase = before_;
    if (before_ != Phase::computing) return;
    const double end = nanoseconds();
    time_in_calls += end - begin_;
    if (room_for_calls == 0) return;
    ++call_log.calls_made;
    call_log.call_count =
        append_span(call_log.calls, call_log.call_count, room_for_calls, {begin_, end});
  }

  /// To be called after MPI has accepted the type.
  void note_send(int to, int tag, int count, MPI_Datatype type) const {
    if (room_for_calls == 0 || to < 0) return;
    ++call_log.messages_sent;
    if (call_log.send_count == CallLog::most_messages) return;
    int bytes = 0;
    PMPI_Type_size(type, &bytes);
    call_log.sends[call_log.send_count++] = {to, tag, begin_, std::int64_t{bytes} * count};
  }

 private:
  Phase before_;
  double begin_ = nanoseconds();
};

inline void note_receipt(int source, int tag, MPI_Comm comm) {
  if (room_for_calls == 0 || call_log.receipt_count == CallLog::most_messages) return;
  call_log.receipts[call_log.receipt_count++] = {world_rank(source, comm), tag, nanoseconds(), 0};
}

}  // namespace speedlab::worker
