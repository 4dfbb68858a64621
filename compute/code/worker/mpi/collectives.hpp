// Times the calls in which all ranks take part, as point_to_point.hpp does the others.
#pragma once

#include "compute/code/worker/mpi/call_log.hpp"

namespace speedlab::worker {

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): MPI's names.
extern "C" {

int MPI_Barrier(MPI_Comm comm) {
  const InCall call("MPI_Barrier");
  return PMPI_Barrier(comm);
}

int MPI_Bcast(void* data, int count, MPI_Datatype type, int root, MPI_Comm comm) {
  const InCall call("MPI_Bcast");
  return PMPI_Bcast(data, count, type, root, comm);
}

int MPI_Scatter(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                MPI_Datatype in_type, int root, MPI_Comm comm) {
  const InCall call("MPI_Scatter");
  return PMPI_Scatter(out, out_count, out_type, in, in_count, in_type, root, comm);
}

int MPI_Scatterv(const void* out, const int* out_counts, const int* out_starts,
                 MPI_Datatype out_type, void* in, int in_count, MPI_Datatype in_type, int root,
                 MPI_Comm comm) {
  const InCall call("MPI_Scatterv");
  return PMPI_Scatterv(out, out_counts, out_starts, out_type, in, in_count, in_type, root, comm);
}

int MPI_Gather(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
               MPI_Datatype in_type, int root, MPI_Comm comm) {
  const InCall call("MPI_Gather");
  return PMPI_Gather(out, out_count, out_type, in, in_count, in_type, root, comm);
}

int MPI_Gatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                const int* in_counts, const int* in_starts, MPI_Datatype in_type, int root,
                MPI_Comm comm) {
  const InCall call("MPI_Gatherv");
  return PMPI_Gatherv(out, out_count, out_type, in, in_counts, in_starts, in_type, root, comm);
}

int MPI_Allgather(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                  MPI_Datatype in_type, MPI_Comm comm) {
  const InCall call("MPI_Allgather");
  return PMPI_Allgather(out, out_count, out_type, in, in_count, in_type, comm);
}

int MPI_Allgatherv(const void* out, int out_count, MPI_Datatype out_type, void* in,
                   const int* in_counts, const int* in_starts, MPI_Datatype in_type,
                   MPI_Comm comm) {
  const InCall call("MPI_Allgatherv");
  return PMPI_Allgatherv(out, out_count, out_type, in, in_counts, in_starts, in_type, comm);
}

int MPI_Alltoall(const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count,
                 MPI_Datatype in_type, MPI_Comm comm) {
  const InCall call("MPI_Alltoall");
  return PMPI_Alltoall(out, out_count, out_type, in, in_count, in_type, comm);
}

int MPI_Alltoallv(const void* out, const int* out_counts, const int* out_starts,
                  MPI_Datatype out_type, void* in, const int* in_counts, const int* in_starts,
                  MPI_Datatype in_type, MPI_Comm comm) {
  const InCall call("MPI_Alltoallv");
  return PMPI_Alltoallv(out, out_counts, out_starts, out_type, in, in_counts, in_starts, in_type,
                        comm);
}

int MPI_Neighbor_allgather(const void* out, int out_count, MPI_Datatype out_type, void* in,
                           int in_count, MPI_Datatype in_type, MPI_Comm comm) {
  const InCall call("MPI_Neighbor_allgather");
  return PMPI_Neighbor_allgather(out, out_count, out_type, in, in_count, in_type, comm);
}

int MPI_Neighbor_alltoall(const void* out, int out_count, MPI_Datatype out_type, void* in,
                          int in_count, MPI_Datatype in_type, MPI_Comm comm) {
  const InCall call("MPI_Neighbor_alltoall");
  return PMPI_Neighbor_alltoall(out, out_count, out_type, in, in_count, in_type, comm);
}

int MPI_Reduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, int root,
               MPI_Comm comm) {
  const InCall call("MPI_Reduce");
  return PMPI_Reduce(out, in, count, type, op, root, comm);
}

int MPI_Allreduce(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op,
                  MPI_Comm comm) {
  const InCall call("MPI_Allreduce");
  return PMPI_Allreduce(out, in, count, type, op, comm);
}

int MPI_Reduce_scatter(const void* out, void* in, const int* counts, MPI_Datatype type, MPI_Op op,
                       MPI_Comm comm) {
  const InCall call("MPI_Reduce_scatter");
  return PMPI_Reduce_scatter(out, in, counts, type, op, comm);
}

int MPI_Reduce_scatter_block(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op,
                             MPI_Comm comm) {
  const InCall call("MPI_Reduce_scatter_block");
  return PMPI_Reduce_scatter_block(out, in, count, type, op, comm);
}

int MPI_Scan(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  const InCall call("MPI_Scan");
  return PMPI_Scan(out, in, count, type, op, comm);
}

int MPI_Exscan(const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm) {
  const InCall call("MPI_Exscan");
  return PMPI_Exscan(out, in, count, type, op, comm);
}

int MPI_Comm_dup(MPI_Comm comm, MPI_Comm* made) {
  const InCall call("MPI_Comm_dup");
  return PMPI_Comm_dup(comm, made);
}

int MPI_Comm_split(MPI_Comm comm, int colour, int key, MPI_Comm* made) {
  const InCall call("MPI_Comm_split");
  return PMPI_Comm_split(comm, colour, key, made);
}

int MPI_Cart_create(MPI_Comm comm, int dimensions, const int* sides, const int* wraps,
                    int may_reorder, MPI_Comm* made) {
  const InCall call("MPI_Cart_create");
  return PMPI_Cart_create(comm, dimensions, sides, wraps, may_reorder, made);
}

int MPI_Win_fence(int promises, MPI_Win window) {
  const InCall call("MPI_Win_fence");
  return PMPI_Win_fence(promises, window);
}
}
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)

}  // namespace speedlab::worker
