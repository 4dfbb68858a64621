// The sends and receives that have begun and not ended, so that a wait knows whom it waits for.
#pragma once

#include "compute/code/worker/mpi/call_log.hpp"

namespace speedlab::worker {

class OpenRequests {
 public:
  static constexpr int most = 256;

  struct Request {
    MPI_Request handle;
    int to;
    int from;
    int tag;
    int position = -1;  ///< Among the arguments of the call that now waits for it.
    MPI_Comm comm = MPI_COMM_WORLD;
  };

  void clear() { count_ = messages_under_way = 0; }

  void add(const Request& request) {
    ++messages_under_way;
    if (count_ < most) open_[count_++] = request;
  }

  /// Before a wait or a test, which overwrites the handles of those that it ends.
  void mark(int count, const MPI_Request* handles) {
    for (int index = 0; index < count_; ++index) {
      Request& one = open_[index];
      one.position = -1;
      for (int at = 0; at < count && handles != nullptr && one.position < 0; ++at) {
        if (handles[at] == one.handle) one.position = at;
      }
      if (one.position >= 0 && one.from != no_rank) rank_state.from = one.from;
      if (one.position >= 0 && one.to != no_rank) rank_state.to = one.to;
    }
  }

  /// After that call. `status_at` gives the status for a position, or null.
  template <class StatusAt>
  void drop_ended(const MPI_Request* handles, const StatusAt& status_at) {
    int kept = 0;
    for (int index = 0; index < count_; ++index) {
      const Request& one = open_[index];
      if (one.position < 0 || handles[one.position] != MPI_REQUEST_NULL) {
        open_[kept++] = one;
        continue;
      }
      --messages_under_way;
      if (one.from == no_rank) continue;
      const MPI_Status* status = status_at(one.position);
      if (status != nullptr && one.from == any_rank) {
        note_receipt(status->MPI_SOURCE, status->MPI_TAG, one.comm);
      } else {
        note_receipt(one.from, status != nullptr ? status->MPI_TAG : one.tag, MPI_COMM_WORLD);
      }
    }
    count_ = kept;
  }

 private:
  Request open_[most]{};
  int count_ = 0;
};

inline OpenRequests open_requests;

}  // namespace speedlab::worker
