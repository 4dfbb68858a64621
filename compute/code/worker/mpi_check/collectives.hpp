// A rank puts its call of a collective on the board, where it is compared with the other ranks'
// calls. No rank leaves a collective before all have come, which MPI allows of every one.
#pragma once

#include <cstring>

#include "compute/code/worker/mpi_check/communicators.hpp"
#include "compute/code/worker/mpi_check/requests.hpp"

namespace speedlab::mpi_check {

inline void require_same_amount(const Arrival& sender, const Arrival& receiver) {
  const Signature& sent = sender.sends[receiver.owner];
  const Signature& received = receiver.receives[sender.owner];
  if (!sent.is_set || !received.is_set || agree(sent, received)) return;
  stop("mismatch", line_at(receiver.site.address),
       text("In %s, rank %d expects %s from rank %d, which gives it %s at %s. Make the counts and "
            "types agree. A count is for one rank's share, and not for all together.",
            receiver.site.call, receiver.owner, amount_of(received).c_str(), sender.owner,
            amount_of(sent).c_str(), line_at(sender.site.address).c_str()));
}

inline void require_agreement(const Arrival& one, const Arrival& other) {
  const std::string place = line_at(one.site.address);
  const std::string other_place = line_at(other.site.address);
  if (std::strcmp(one.site.call, other.site.call) != 0) {
    stop("mismatch", place,
         text("Rank %d calls %s here, while rank %d calls %s. Have all ranks of a communicator "
              "call the same collectives, in the same order.",
              one.owner, one.site.call, other.owner, call_at(other.site).c_str()));
  }
  if (one.root >= 0 && other.root >= 0 && one.root != other.root) {
    stop("mismatch", place,
         text("In %s, rank %d names the root %d, but rank %d names %d at %s. Give all ranks the "
              "same root.",
              one.site.call, one.owner, one.named_root, other.owner, other.named_root,
              other_place.c_str()));
  }
  if (one.operation[0] != '\0' && other.operation[0] != '\0' &&
      std::strcmp(one.operation, other.operation) != 0) {
    stop("mismatch", place,
         text("In %s, rank %d combines with %s, but rank %d with %s at %s. Give all ranks the same "
              "operation.",
              one.site.call, one.owner, one.operation, other.owner, other.operation,
              other_place.c_str()));
  }
  require_same_amount(one, other);
  require_same_amount(other, one);
}

class Collective : public Operation {
 public:
  Collective(Communicator& communicator, const Arrival& arrival) {
    const BoardLock lock;
    index_ = require_room(board->arrivals.take());
    Arrival& own = board->arrivals[index_] = arrival;
    own.owner = my_rank;
    own.site = here;
    own.communicator = communicator.id;
    own.turn = ++communicator.collectives;
    own.missing = communicator.members;
    board->open_arrivals.append(board->arrivals, index_);
    const auto is_same_turn = [&](const Arrival& other) {
      return other.communicator == own.communicator && other.turn == own.turn;
    };
    for (int at = board->open_arrivals.first; at != 0; at = board->arrivals[at].next) {
      Arrival& other = board->arrivals[at];
      if (!is_same_turn(other)) continue;
      require_agreement(other.owner < my_rank ? other : own, other.owner < my_rank ? own : other);
      other.missing &= ~(std::uint64_t{1} << my_rank);
      own.missing &= ~(std::uint64_t{1} << other.owner);
    }
    while (own.missing == 0 &&
           board->open_arrivals.take_first(board->arrivals, is_same_turn) != 0) {
    }
    ++board->version;
  }

  ~Collective() override {
    const BoardLock lock;
    board->arrivals.give_back(index_);
  }

  [[nodiscard]] Hindrance hindrance() const override {
    const std::uint64_t missing = board->arrivals[index_].missing;
    if (missing == 0) return {};
    return obstacle(Obstacle::Kind::collective,
                    waits_here() + text(" for rank %d to call it too", __builtin_ctzll(missing)));
  }

  void finish(MPI_Status* status) override {
    see_through(request_);
    clear_status(status);
  }

  /// MPI's own, where the call does not block.
  MPI_Request* request() { return &request_; }

 private:
  int index_ = 0;
  MPI_Request request_ = MPI_REQUEST_NULL;
};

}  // namespace speedlab::mpi_check
