// The worker for MPI code. Every rank runs this program.
#include "compute/code/worker/mpi/collectives.hpp"
#include "compute/code/worker/mpi/mpi_main.hpp"
#include "compute/code/worker/mpi/point_to_point.hpp"

namespace speedlab::worker {

// NOLINTBEGIN(readability-identifier-naming): MPI's names.
extern "C" {

int MPI_Init(int* /*argc*/, char*** /*argv*/) {
  give_up(Cause::misused_mpi, 0, "called MPI_Init, which Speedlab has done before it calls solve");
}

int MPI_Init_thread(int* argc, char*** argv, int /*wanted*/, int* /*given*/) {
  return MPI_Init(argc, argv);
}

int MPI_Finalize() {
  give_up(Cause::misused_mpi, 0, "called MPI_Finalize, but solve is called many times");
}

int MPI_Abort(MPI_Comm /*comm*/, int /*code*/) {
  std::fflush(stdout);
  give_up(Cause::misused_mpi, 0, "called MPI_Abort, where solve must return");
}
}
// NOLINTEND(readability-identifier-naming)

}  // namespace speedlab::worker
