// Timing on several ranks, for standalone programs. Saving one copies this into it.
#pragma once

#include <mpi.h>
#include <unistd.h>

// A time lies between the two halves of a barrier, and is taken on rank 0 alone. All ranks wait for
// its word, and it waits until all have reported back.
inline bool share_word(int goes_on) {
  MPI_Bcast(&goes_on, 1, MPI_INT, 0, MPI_COMM_WORLD);
  return goes_on != 0;
}

inline void report_back() {
  const int one = 1;
  int all = 0;
  MPI_Reduce(&one, &all, 1, MPI_INT, MPI_SUM, 0, MPI_COMM_WORLD);
}

// A rank that waits in MPI_Barrier keeps a core busy, which would slow rank 0's serial run.
inline void sleep_until_all_are_here() {
  MPI_Request request;
  MPI_Ibarrier(MPI_COMM_WORLD, &request);
  for (int is_done = 0; is_done == 0; usleep(1000)) MPI_Test(&request, &is_done, MPI_STATUS_IGNORE);
  MPI_Barrier(MPI_COMM_WORLD);
}
