// Sets the board up, and looks for what is left over when a program or a `solve` ends.
#pragma once

#include <fcntl.h>
#include <sys/mman.h>

#include "compute/code/worker/mpi_check/transfers.hpp"

namespace speedlab::mpi_check {

/// MPI's own tests of a call's arguments end here.
// NOLINTNEXTLINE(readability-non-const-parameter, modernize-avoid-variadic-functions): MPI's type.
inline void on_mpi_error(MPI_Comm*, int* code, ...) {
  char words[MPI_MAX_ERROR_STRING];
  int length = 0;
  int error_class = 0;
  PMPI_Error_class(*code, &error_class);
  PMPI_Error_string(error_class, words, &length);
  stop("mismatch", whole_stack(),
       text("On rank %d, MPI refuses this call with “%s”. %s", my_rank, words,
            error_class == MPI_ERR_TYPE ? "Call MPI_Type_commit on a new type before its first use."
                                        : "Compare its arguments with its manual page."));
}

/// Null unless every rank has got it.
inline Board* share_board() {
  char name[64];
  copy_text(name, text("/speedlab-board-%d-%.0f", getpid(), PMPI_Wtime() * 1e9));
  int file = my_rank == 0 ? shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600) : -1;
  const bool is_sized = my_rank != 0 || ftruncate(file, sizeof(Board)) == 0;
  PMPI_Bcast(name, sizeof name, MPI_CHAR, 0, carrier);
  if (my_rank != 0) file = shm_open(name, O_RDWR, 0);
  void* memory = mmap(nullptr, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  int has_it = is_sized && memory != MAP_FAILED ? 1 : 0;
  PMPI_Allreduce(MPI_IN_PLACE, &has_it, 1, MPI_INT, MPI_MIN, carrier);
  if (my_rank == 0) shm_unlink(name);
  PMPI_Barrier(carrier);  // A rank that failed at once would leave the name behind.
  return has_it != 0 ? static_cast<Board*>(memory) : nullptr;
}

/// MPI has been started, but the user's code has not.
inline void prepare_rank() {
  PMPI_Comm_rank(MPI_COMM_WORLD, &my_rank);
  PMPI_Comm_size(MPI_COMM_WORLD, &rank_count);
  MPI_Errhandler handler = MPI_ERRHANDLER_NULL;
  PMPI_Comm_create_errhandler(on_mpi_error, &handler);
  PMPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  PMPI_Comm_set_errhandler(MPI_COMM_SELF, handler);
  PMPI_Errhandler_free(&handler);
  PMPI_Comm_dup(MPI_COMM_WORLD, &carrier);
  if (rank_count <= most_ranks) board = share_board();
}

inline void begin_watching(int thread_level) {
  phase = Phase::unwatched;
  if (std::getenv(unwatched_variable) != nullptr) return;
  if (thread_level == MPI_THREAD_MULTIPLE) {
    note_unchecked("With MPI_THREAD_MULTIPLE, the checker cannot tell when a rank is stuck.");
  } else if (board == nullptr) {
    note_unchecked(rank_count > most_ranks
                       ? text("The checker follows at most %d ranks.", most_ranks)
                       : "The ranks could not share memory.");
  } else {
    add_communicator(MPI_COMM_WORLD);
    add_communicator(MPI_COMM_SELF);
    phase = Phase::watching;
    const BoardLock lock;
    ++board->version;  // Version 0 is the one at which every rank seems to be stuck.
  }
}

inline void await_all_ranks(const std::string& words) {
  std::uint64_t endings = 0;
  {
    const BoardLock lock;
    endings = ++board->ranks[my_rank].endings;
    ++board->version;
  }
  await([&]() -> Hindrance {
    const auto has_come = [&](const RankState& state) { return state.endings >= endings; };
    if (std::all_of(board->ranks, board->ranks + rank_count, has_come)) return {};
    return obstacle(Obstacle::Kind::end, words);
  });
}

inline void require_nothing_left() {
  if (const int index = board->ranks[my_rank].sends.first; index != 0) {
    const Envelope& sent = board->envelopes[index];
    stop("mismatch", line_at(sent.site.address),
         text("Rank %d sends %s with tag %d to rank %d, which never receives it. A larger message "
              "would wait for ever. Add the receive, or leave out the send.",
              sent.owner, amount_of(sent.signature).c_str(), sent.tag, my_rank));
  }
  for (const auto& [handle, request] : requests()) {
    if (!request.active) continue;
    const Site& site = request.active->site();
    stop("mismatch", line_at(site.address),
         text("On rank %d, the request of this %s is never completed. Keep each request in a "
              "variable of its own, and call MPI_Wait on it.",
              my_rank, site.call));
  }
}

/// All ranks call this at the end. `words` follow "Rank 1 " if the others never get there.
inline void settle(const std::string& words) {
  if (phase != Phase::watching) return;
  await_all_ranks(words);
  finish_abandoned();
  require_nothing_left();
  const auto any = [](const Envelope&) { return true; };
  while (const int index = board->ranks[my_rank].cancelled.take_first(board->envelopes, any)) {
    std::vector<char> unwanted(board->envelopes[index].signature.bytes);
    collect({unwanted.data(), static_cast<int>(unwanted.size()), MPI_PACKED}, index);
  }
  await_all_ranks(words);  // A rank that went ahead would leave its next sends to be found above.
  for (Parcel& parcel : parcels()) see_through(parcel.request);
  parcels().clear();
}

}  // namespace speedlab::mpi_check
