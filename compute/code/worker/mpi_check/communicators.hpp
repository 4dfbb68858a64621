// Each communicator's members, and a number for it on which they agree without a message.
#pragma once

#include <map>
#include <memory>
#include <numeric>
#include <vector>

#include "compute/code/worker/mpi_check/notes.hpp"

namespace speedlab::mpi_check {

struct Communicator {
  std::uint64_t id = 0;
  std::uint64_t members = 0;  ///< A bit for each, of both groups.
  std::vector<int> peers;     ///< The ranks of MPI_COMM_WORLD for those that its calls can name.
  int rank = 0;
  bool is_inter = false;
  std::uint64_t collectives = 0;  ///< That this rank has called on it.

  [[nodiscard]] int size() const { return static_cast<int>(peers.size()); }

  /// `role` is "destination", "source" or "root".
  void require_peer(int peer, const char* role) const {
    if (peer >= 0 && peer < size()) return;
    refuse(
        text("names rank %d as its %s, but the communicator has %s. Check how that rank is "
             "computed, above all for the first and the last.",
             peer, role, size() == 1 ? "only rank 0" : text("ranks 0 to %d", size() - 1).c_str()));
  }
};

/// A request may outlive its communicator's handle.
using SharedCommunicator = std::shared_ptr<Communicator>;

inline std::map<MPI_Comm, SharedCommunicator>& communicators() {
  static auto& all = *new std::map<MPI_Comm, SharedCommunicator>;
  return all;
}

inline const SharedCommunicator& communicator_of(MPI_Comm handle) {
  const auto found = communicators().find(handle);
  if (found != communicators().end()) return found->second;
  refuse(
      handle == MPI_COMM_NULL
          ? "gets MPI_COMM_NULL as its communicator. Call it only on the ranks that are members."
          : "gets a communicator that was never made, or has been freed. Check where it is set.");
}

/// Frees the group.
inline std::vector<int> world_ranks_of(MPI_Group group) {
  int size = 0;
  PMPI_Group_size(group, &size);
  std::vector<int> own(size);
  std::vector<int> in_world(size);
  std::iota(own.begin(), own.end(), 0);
  MPI_Group world = MPI_GROUP_NULL;
  PMPI_Comm_group(MPI_COMM_WORLD, &world);
  PMPI_Group_translate_ranks(group, size, own.data(), world, in_world.data());
  PMPI_Group_free(&world);
  PMPI_Group_free(&group);
  return in_world;
}

/// Ranks make the communicators that they share in the same order, so each can count them.
inline void add_communicator(MPI_Comm handle) {
  if (handle == MPI_COMM_NULL) return;
  Communicator made;
  MPI_Group group = MPI_GROUP_NULL;
  PMPI_Comm_rank(handle, &made.rank);
  PMPI_Comm_group(handle, &group);
  made.peers = world_ranks_of(group);
  for (const int member : made.peers) made.members |= std::uint64_t{1} << member;
  int is_inter = 0;
  PMPI_Comm_test_inter(handle, &is_inter);
  made.is_inter = is_inter != 0;
  if (made.is_inter) {
    PMPI_Comm_remote_group(handle, &group);
    made.peers = world_ranks_of(group);
    for (const int member : made.peers) made.members |= std::uint64_t{1} << member;
  }
  static auto& made_with = *new std::map<std::uint64_t, std::uint64_t>;
  made.id = made.members * 0x9E3779B97F4A7C15 + ++made_with[made.members];
  communicators()[handle] = std::make_shared<Communicator>(made);
}

}  // namespace speedlab::mpi_check
