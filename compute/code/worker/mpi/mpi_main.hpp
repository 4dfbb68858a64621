// The start of a rank. It calls MPI as PMPI_…, so the calls that are taken over are the user's.
#pragma once

#include <omp.h>
#include <sched.h>
#include <sys/resource.h>

#include "compute/code/worker/mpi/lines.hpp"
#include "compute/code/worker/mpi/team.hpp"

namespace speedlab::worker {

/// MPI's own handler would end all ranks, and name no line.
// NOLINTNEXTLINE(readability-non-const-parameter, modernize-avoid-variadic-functions): MPI's type.
inline void on_mpi_error(MPI_Comm* /*comm*/, int* code, ...) {
  int kind = 0;
  int length = 0;
  char reason[MPI_MAX_ERROR_STRING]{};
  PMPI_Error_class(*code, &kind);
  PMPI_Error_string(kind, reason, &length);
  while (length > 0 && reason[length - 1] == ' ') reason[--length] = 0;
  const char* colon = std::strstr(reason, ": ");  // Open MPI puts the error's name first.
  const char* why = colon != nullptr ? colon + 2 : reason;
  if (kind == MPI_ERR_TRUNCATE) why = "the message is longer than the room that it gave for it";
  char text[200];
  std::snprintf(text, sizeof text, "got an error from %s: %.150s",
                rank_state.phase == Phase::in_call ? rank_state.call : "MPI", why);
  give_up(Cause::misused_mpi, 0, text);
}

inline void limit_memory(std::int64_t bytes) {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = limit.rlim_max = std::min(limit.rlim_max, static_cast<rlim_t>(bytes));
  setrlimit(RLIMIT_DATA, &limit);
}

[[gnu::constructor(101)]] static void join_ranks() {
  const Dialler dialler;
  start_watch(dialler.open_line(Line::watch, no_rank, 0));
  int threading = 0;
  int ranks = 0;
  const bool has_threads = std::getenv(threads_variable) != nullptr;
  PMPI_Init_thread(nullptr, nullptr, has_threads ? MPI_THREAD_MULTIPLE : MPI_THREAD_FUNNELED,
                   &threading);
  PMPI_Comm_rank(MPI_COMM_WORLD, &rank_state.rank);
  PMPI_Comm_size(MPI_COMM_WORLD, &ranks);
  fault_stream = dialler.open_line(Line::faults, rank_state.rank, ranks);
  waits_to_be_ended = true;
  watch_for_faults();  // MPI has just set handlers of its own.
  MPI_Errhandler handler{};
  PMPI_Comm_create_errhandler(on_mpi_error, &handler);
  PMPI_Comm_set_errhandler(MPI_COMM_WORLD, handler);
  PMPI_Comm_set_errhandler(MPI_COMM_SELF, handler);

  if (rank_state.rank == 0) {
    channel_stream = dialler.open_line(Line::channel, 0, ranks);
    receive_setup();
  }
  PMPI_Bcast(&setup, sizeof setup, MPI_BYTE, 0, MPI_COMM_WORLD);
  if (dialler.is_on_network()) return;  // MPI opens its connections only as it needs them.
  if (rank_state.rank != 0 && setup.memory_of_other_ranks > 0)
    limit_memory(setup.memory_of_other_ranks);
  install(setup.trapping_processes);
}

}  // namespace speedlab::worker

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): other people's names.
extern "C" int __wrap_main(int argc, char** argv) {
  using namespace speedlab::worker;
  omp_set_dynamic(0);
  omp_set_num_threads(setup.threads);
  omp_set_schedule(omp_sched_static, 0);
  run_program_if_asked(argc, argv);
  static Team team;
  if (rank_state.rank != 0) team.follow();
  after_each_batch = [](BatchTime& notice) { team.complete(notice); };
  static Worker<Team> worker(team);
  worker.serve();
}

/// MPICH has no setting that makes a waiting rank give way, so each message between two ranks on
/// one core would take a time slice. This is the call in which it waits.
extern "C" unsigned ucp_worker_progress(void* worker) {
  static const auto real =
      reinterpret_cast<unsigned (*)(void*)>(dlsym(RTLD_NEXT, "ucp_worker_progress"));
  static const bool gives_way = std::getenv(speedlab::worker::crowded_variable) != nullptr;
  const unsigned events = real(worker);
  if (events == 0 && gives_way) sched_yield();
  return events;
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)
