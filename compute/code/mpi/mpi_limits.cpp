#include "compute/code/mpi/mpi_limits.hpp"

#include <algorithm>

#include "compute/code/worker_link.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

constexpr const char* ping_pong = R"(#include <mpi.h>
static char out[4 << 20], in[4 << 20];
void solve(int bytes, int trips) {
  int rank, ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  if (rank != 0 && rank != ranks - 1) return;
  // Pages that were never written are all one page, which stays in the cache.
  if (out[0] == 0) __builtin_memset(out, 1, sizeof out);
  const int other = ranks - 1 - rank;
  for (int trip = 0; trip < trips; ++trip) {
    if (rank == 0) PMPI_Send(out, bytes, MPI_BYTE, other, 0, MPI_COMM_WORLD);
    PMPI_Recv(in, bytes, MPI_BYTE, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (rank != 0) PMPI_Send(out, bytes, MPI_BYTE, other, 0, MPI_COMM_WORLD);
  }
}
)";

/// A limit is the best that was seen.
double seconds_one_way(WorkerLink& worker, const Workload& workload, int bytes, int trips) {
  const Slots slots{{&workload.parameters.front(), {nullptr, bytes, 0}},
                    {&workload.parameters.back(), {nullptr, trips, 0}}};
  worker.load(slots);
  const RoundOutcome outcome = worker.run(slots, {.lead_in = 1, .timings = 4});
  return Seconds(std::ranges::min(outcome.walls)).count() / (2 * trips);
}

}  // namespace

Limits with_mpi_limits(const Machine& machine, const MpiLaunch& launch, const Sandbox& sandbox,
                       const std::stop_token& cancel) {
  constexpr int large = 4 << 20;
  Limits limits = machine.limits;
  limits.mpi_latency = limits.mpi_bandwidth = 0;
  Workload workload{};
  workload.parameters = {value<int>("bytes", "0"), value<int>("trips", "0")};
  try {
    Compiler compiler(sandbox, machine, 0, usual_cache_folder());
    const Program program = compiler.compile(
        &workload, make_code_file("ping_pong.cpp", ping_pong, nullptr), Purpose::timing, cancel);
    if (program.file.empty()) return limits;
    WorkerLink worker({.sandbox = sandbox,
                       .program = program,
                       .backend = Backend::mpi,
                       .problem_bytes = large,
                       .time_limit = Seconds(10),
                       .cancel = cancel,
                       .mpi = launch});
    // Where the ranks must wait for a core, a hundred trips would take seconds.
    const double rough = seconds_one_way(worker, workload, 1, 2);
    const int trips = static_cast<int>(std::clamp(1e-3 / rough, 2.0, 100.0));
    limits.mpi_latency = std::min(rough, seconds_one_way(worker, workload, 1, trips));
    limits.mpi_bandwidth = large / seconds_one_way(worker, workload, large, 1);
  } catch (const std::exception&) {
    return limits;  // Limits only explain results. A run meets the same obstacle, and reports it.
  }
  return limits;
}

}  // namespace speedlab
