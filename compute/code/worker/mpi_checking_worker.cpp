// The worker that checks MPI code, under AddressSanitizer. MPI is running before `main` is called,
// and is never finalised, so a whole program's MPI_Init and MPI_Finalize only mark its two ends.

#include "compute/code/worker/aligned_alloc.hpp"
#include "compute/code/worker/mpi/mpi_main.hpp"
#include "compute/code/worker/mpi_check/address_faults.hpp"
#include "compute/code/worker/mpi_check/collective_calls.hpp"
#include "compute/code/worker/mpi_check/message_calls.hpp"
#include "compute/code/worker/mpi_check/request_calls.hpp"
#include "compute/code/worker/mpi_check/start_and_end.hpp"

namespace speedlab::mpi_check {
namespace {

bool is_program = false;
int thread_level = MPI_THREAD_FUNNELED;
std::uint64_t place_of_init = 0;

/// Another rank may be about to print why.
[[noreturn]] void end_early(int status) {
  std::fflush(stdout);
  usleep(300'000);
  worker::give_up(worker::Cause::exit, status);
}

/// Speedlab takes the first rank's end for the program's, so all end together, with one status.
void end_program(int status, void* /*nothing*/) {
  if (phase == Phase::watching || phase == Phase::unwatched) {
    if (status != 0) end_early(status);
    stop("mismatch", line_at(place_of_init),
         text("Rank %d starts MPI here, and ends without MPI_Finalize. Call that on every rank "
              "before it returns.",
              my_rank));
  }
  if (phase == Phase::before_init && status != 0) end_early(status);
  std::fflush(stdout);
  int worst = status & 0xFF;
  MPI_Request request = MPI_REQUEST_NULL;
  PMPI_Iallreduce(MPI_IN_PLACE, &worst, 1, MPI_INT, MPI_MAX, carrier, &request);
  see_through(request);
  worker::give_up(worker::Cause::exit, worst);
}

int init(int wanted_level, const void* return_address) {
  here = {reinterpret_cast<std::uint64_t>(return_address) - 1, "MPI_Init"};
  if (!is_program) refuse("is called in solve. Leave it out, since Speedlab has started MPI.");
  if (phase != Phase::before_init) refuse("is called a second time. Call it once, in main.");
  place_of_init = here.address;
  PMPI_Query_thread(&thread_level);
  thread_level = std::min(thread_level, wanted_level);
  begin_watching(thread_level);
  return MPI_SUCCESS;
}

/// It runs after the worker's own constructor, and before the user's.
[[gnu::constructor(102)]] void prepare(int argc) {
  is_program = argc > 1;
  prepare_rank();
  if (is_program) {
    on_exit(end_program, nullptr);
  } else {
    begin_watching(thread_level);
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): MPI's names, and the linker's.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

void __real_speedlab_solve(const worker::Value* values);

void __wrap_speedlab_solve(const worker::Value* values) {
  __real_speedlab_solve(values);
  settle("has returned from solve");
}

int MPI_Init(int* /*argc*/, char*** /*argv*/) {
  return init(MPI_THREAD_SINGLE, __builtin_return_address(0));
}

int MPI_Init_thread(int* /*argc*/, char*** /*argv*/, int wanted, int* given) {
  init(wanted, __builtin_return_address(0));
  require_pointer(given, "thread level");
  *given = thread_level;
  return MPI_SUCCESS;
}

int MPI_Finalize() {
  enter("MPI_Finalize", __builtin_return_address(0));
  if (!is_program) refuse("is called in solve. Leave it out, since solve is called many times.");
  settle("has reached " + call_at(here));
  phase = Phase::after_finalize;
  return MPI_SUCCESS;
}

int MPI_Abort(MPI_Comm /*comm*/, int code) {
  if (is_program) end_early(code);
  std::fflush(stdout);
  worker::give_up(worker::Cause::misused_mpi, 0, "called MPI_Abort, where solve must return");
}

int MPI_Initialized(int* flag) {
  *flag = phase != Phase::before_init ? 1 : 0;
  return MPI_SUCCESS;
}

int MPI_Finalized(int* flag) {
  *flag = phase == Phase::after_finalize ? 1 : 0;
  return MPI_SUCCESS;
}

int MPI_Query_thread(int* level) {
  *level = thread_level;
  return MPI_SUCCESS;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
// NOLINTEND(readability-identifier-naming)

}  // namespace speedlab::mpi_check
