// MPI's collectives, and its calls that make and free communicators.
#pragma once

#include "compute/code/worker/mpi_check/patterns.hpp"

// NOLINTBEGIN(readability-identifier-naming, misc-definitions-in-headers): MPI's own names.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)

#define SPEEDLAB_LIST(...) __VA_ARGS__

/// Both forms of a collective. `pattern` is a call of one of Pattern's functions.
#define SPEEDLAB_COLLECTIVE(blocking, immediate, parameters, arguments, pattern)    \
  int blocking parameters {                                                         \
    SPEEDLAB_WATCH(blocking, SPEEDLAB_LIST arguments);                              \
    Pattern(comm).pattern.meet();                                                   \
    return P##blocking arguments;                                                   \
  }                                                                                 \
  int immediate(SPEEDLAB_LIST parameters, MPI_Request* request) {                   \
    SPEEDLAB_WATCH(immediate, SPEEDLAB_LIST arguments, request);                    \
    auto collective = Pattern(comm).pattern.begin();                                \
    const int error = P##immediate(SPEEDLAB_LIST arguments, collective->request()); \
    hand_out({std::move(collective), {}}, request);                                 \
    return error;                                                                   \
  }

/// `is_collective` says that all ranks of `comm` must call it.
#define SPEEDLAB_MAKER(call, is_collective, parameters, arguments) \
  int call(SPEEDLAB_LIST parameters, MPI_Comm* made) {             \
    SPEEDLAB_WATCH(call, SPEEDLAB_LIST arguments, made);           \
    if (is_collective) Pattern(comm).meet();                       \
    const int error = P##call(SPEEDLAB_LIST arguments, made);      \
    if (error == MPI_SUCCESS) add_communicator(*made);             \
    return error;                                                  \
  }

extern "C" {

// clang-format off
SPEEDLAB_COLLECTIVE(MPI_Barrier, MPI_Ibarrier,
  (MPI_Comm comm),
  (comm),
  barrier())
SPEEDLAB_COLLECTIVE(MPI_Bcast, MPI_Ibcast,
  (void* buffer, int count, MPI_Datatype type, int root, MPI_Comm comm),
  (buffer, count, type, root, comm),
  broadcast({buffer, count, type}, root))
SPEEDLAB_COLLECTIVE(MPI_Gather, MPI_Igather,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count, MPI_Datatype
   in_type, int root, MPI_Comm comm),
  (out, out_count, out_type, in, in_count, in_type, root, comm),
  rooted(Use::send, {out, out_count, out_type}, {in, in_count, in_type}, root))
SPEEDLAB_COLLECTIVE(MPI_Gatherv, MPI_Igatherv,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, const int* in_counts, const int*
   in_offsets, MPI_Datatype in_type, int root, MPI_Comm comm),
  (out, out_count, out_type, in, in_counts, in_offsets, in_type, root, comm),
  rooted(Use::send, {out, out_count, out_type}, uneven(in, in_counts, in_offsets, in_type), root))
SPEEDLAB_COLLECTIVE(MPI_Scatter, MPI_Iscatter,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count, MPI_Datatype
   in_type, int root, MPI_Comm comm),
  (out, out_count, out_type, in, in_count, in_type, root, comm),
  rooted(Use::receive, {in, in_count, in_type}, {out, out_count, out_type}, root))
SPEEDLAB_COLLECTIVE(MPI_Scatterv, MPI_Iscatterv,
  (const void* out, const int* out_counts, const int* out_offsets, MPI_Datatype out_type, void* in,
   int in_count, MPI_Datatype in_type, int root, MPI_Comm comm),
  (out, out_counts, out_offsets, out_type, in, in_count, in_type, root, comm),
  rooted(Use::receive, {in, in_count, in_type}, uneven(out, out_counts, out_offsets, out_type),
   root))
SPEEDLAB_COLLECTIVE(MPI_Allgather, MPI_Iallgather,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count, MPI_Datatype
   in_type, MPI_Comm comm),
  (out, out_count, out_type, in, in_count, in_type, comm),
  gather_to_all({out, out_count, out_type}, {in, in_count, in_type}))
SPEEDLAB_COLLECTIVE(MPI_Allgatherv, MPI_Iallgatherv,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, const int* in_counts, const int*
   in_offsets, MPI_Datatype in_type, MPI_Comm comm),
  (out, out_count, out_type, in, in_counts, in_offsets, in_type, comm),
  gather_to_all({out, out_count, out_type}, uneven(in, in_counts, in_offsets, in_type)))
SPEEDLAB_COLLECTIVE(MPI_Alltoall, MPI_Ialltoall,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count, MPI_Datatype
   in_type, MPI_Comm comm),
  (out, out_count, out_type, in, in_count, in_type, comm),
  all_to_all({out, out_count, out_type}, {in, in_count, in_type}))
SPEEDLAB_COLLECTIVE(MPI_Alltoallv, MPI_Ialltoallv,
  (const void* out, const int* out_counts, const int* out_offsets, MPI_Datatype out_type, void* in,
   const int* in_counts, const int* in_offsets, MPI_Datatype in_type, MPI_Comm comm),
  (out, out_counts, out_offsets, out_type, in, in_counts, in_offsets, in_type, comm),
  all_to_all(uneven(out, out_counts, out_offsets, out_type), uneven(in, in_counts, in_offsets,
   in_type)))
SPEEDLAB_COLLECTIVE(MPI_Alltoallw, MPI_Ialltoallw,
  (const void* out, const int* out_counts, const int* out_offsets, const MPI_Datatype* out_types,
   void* in, const int* in_counts, const int* in_offsets, const MPI_Datatype* in_types, MPI_Comm
   comm),
  (out, out_counts, out_offsets, out_types, in, in_counts, in_offsets, in_types, comm),
  all_to_all(uneven(out, out_counts, out_offsets, {}, out_types), uneven(in, in_counts, in_offsets,
   {}, in_types)))
SPEEDLAB_COLLECTIVE(MPI_Reduce, MPI_Ireduce,
  (const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, int root, MPI_Comm comm),
  (out, in, count, type, op, root, comm),
  reduce(out, {in, count, type}, op, root))
SPEEDLAB_COLLECTIVE(MPI_Allreduce, MPI_Iallreduce,
  (const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm),
  (out, in, count, type, op, comm),
  reduce_to_all(out, {in, count, type}, op, false))
SPEEDLAB_COLLECTIVE(MPI_Scan, MPI_Iscan,
  (const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm),
  (out, in, count, type, op, comm),
  reduce_to_all(out, {in, count, type}, op, false))
SPEEDLAB_COLLECTIVE(MPI_Exscan, MPI_Iexscan,
  (const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm),
  (out, in, count, type, op, comm),
  reduce_to_all(out, {in, count, type}, op, true))
SPEEDLAB_COLLECTIVE(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block,
  (const void* out, void* in, int count, MPI_Datatype type, MPI_Op op, MPI_Comm comm),
  (out, in, count, type, op, comm),
  reduce_and_scatter({out, count, type}, in, op))
SPEEDLAB_COLLECTIVE(MPI_Reduce_scatter, MPI_Ireduce_scatter,
  (const void* out, void* in, const int* counts, MPI_Datatype type, MPI_Op op, MPI_Comm comm),
  (out, in, counts, type, op, comm),
  reduce_and_scatter(uneven(out, counts, nullptr, type), in, op))

// Of these, only the order is compared.
SPEEDLAB_COLLECTIVE(MPI_Neighbor_allgather, MPI_Ineighbor_allgather,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count, MPI_Datatype
   in_type, MPI_Comm comm),
  (out, out_count, out_type, in, in_count, in_type, comm),
  barrier())
SPEEDLAB_COLLECTIVE(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, const int* in_counts, const int*
   in_offsets, MPI_Datatype in_type, MPI_Comm comm),
  (out, out_count, out_type, in, in_counts, in_offsets, in_type, comm),
  barrier())
SPEEDLAB_COLLECTIVE(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall,
  (const void* out, int out_count, MPI_Datatype out_type, void* in, int in_count, MPI_Datatype
   in_type, MPI_Comm comm),
  (out, out_count, out_type, in, in_count, in_type, comm),
  barrier())
SPEEDLAB_COLLECTIVE(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv,
  (const void* out, const int* out_counts, const int* out_offsets, MPI_Datatype out_type, void* in,
   const int* in_counts, const int* in_offsets, MPI_Datatype in_type, MPI_Comm comm),
  (out, out_counts, out_offsets, out_type, in, in_counts, in_offsets, in_type, comm),
  barrier())
SPEEDLAB_COLLECTIVE(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw,
  (const void* out, const int* out_counts, const MPI_Aint* out_offsets, const MPI_Datatype*
   out_types, void* in, const int* in_counts, const MPI_Aint* in_offsets, const MPI_Datatype*
   in_types, MPI_Comm comm),
  (out, out_counts, out_offsets, out_types, in, in_counts, in_offsets, in_types, comm),
  barrier())

SPEEDLAB_MAKER(MPI_Comm_dup, true,
  (MPI_Comm comm), (comm))
SPEEDLAB_MAKER(MPI_Comm_dup_with_info, true,
  (MPI_Comm comm, MPI_Info info), (comm, info))
SPEEDLAB_MAKER(MPI_Comm_split, true,
  (MPI_Comm comm, int colour, int key), (comm, colour, key))
SPEEDLAB_MAKER(MPI_Comm_split_type, true,
  (MPI_Comm comm, int kind, int key, MPI_Info info), (comm, kind, key, info))
SPEEDLAB_MAKER(MPI_Comm_create, true,
  (MPI_Comm comm, MPI_Group group), (comm, group))
SPEEDLAB_MAKER(MPI_Comm_create_group, false,
  (MPI_Comm comm, MPI_Group group, int tag), (comm, group, tag))
SPEEDLAB_MAKER(MPI_Cart_create, true,
  (MPI_Comm comm, int axes, const int* sizes, const int* wraps, int reorders), (comm, axes, sizes,
   wraps, reorders))
SPEEDLAB_MAKER(MPI_Cart_sub, true,
  (MPI_Comm comm, const int* kept), (comm, kept))
SPEEDLAB_MAKER(MPI_Graph_create, true,
  (MPI_Comm comm, int nodes, const int* ends, const int* edges, int reorders), (comm, nodes, ends,
   edges, reorders))
SPEEDLAB_MAKER(MPI_Dist_graph_create, true,
  (MPI_Comm comm, int count, const int* nodes, const int* degrees, const int* targets, const int*
   weights, MPI_Info info, int reorders), (comm, count, nodes, degrees, targets, weights, info,
   reorders))
SPEEDLAB_MAKER(MPI_Dist_graph_create_adjacent, true,
  (MPI_Comm comm, int ins, const int* sources, const int* in_weights, int outs, const int* targets,
   const int* out_weights, MPI_Info info, int reorders), (comm, ins, sources, in_weights, outs,
   targets, out_weights, info, reorders))
SPEEDLAB_MAKER(MPI_Intercomm_create, true,
  (MPI_Comm comm, int leader, MPI_Comm bridge, int other_leader, int tag), (comm, leader, bridge,
   other_leader, tag))
SPEEDLAB_MAKER(MPI_Intercomm_merge, true,
  (MPI_Comm comm, int is_high), (comm, is_high))
// clang-format on

int MPI_Comm_free(MPI_Comm* comm) {
  SPEEDLAB_WATCH(MPI_Comm_free, comm);
  require_pointer(comm, "communicator");
  MPI_Comm freed = *comm;
  communicator_of(freed);
  const int error = PMPI_Comm_free(comm);
  communicators().erase(freed);
  return error;
}

int MPI_Comm_rank(MPI_Comm comm, int* rank) {
  SPEEDLAB_WATCH(MPI_Comm_rank, comm, rank);
  communicator_of(comm);
  return PMPI_Comm_rank(comm, rank);
}

int MPI_Comm_size(MPI_Comm comm, int* size) {
  SPEEDLAB_WATCH(MPI_Comm_size, comm, size);
  communicator_of(comm);
  return PMPI_Comm_size(comm, size);
}
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name, bugprone-macro-parentheses)
// NOLINTEND(readability-identifier-naming, misc-definitions-in-headers)
