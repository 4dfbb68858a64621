// Who sends what to whom, in each kind of collective.
#pragma once

#include "compute/code/worker/mpi_check/buffers.hpp"
#include "compute/code/worker/mpi_check/collectives.hpp"

namespace speedlab::mpi_check {

/// A buffer with a block for each rank.
struct Blocks {
  const void* buffer;
  int count;  ///< Of each, unless there are `counts`.
  MPI_Datatype type;
  const int* counts = nullptr;
  const int* offsets = nullptr;         ///< Without them, each block follows the one before.
  const MPI_Datatype* types = nullptr;  ///< With them, the offsets are in bytes.

  [[nodiscard]] Data of(int rank, Use use) const {
    Data data{buffer, counts != nullptr ? counts[rank] : count,
              types != nullptr ? types[rank] : type};
    data.require_valid(use);
    if (data.count == 0 || buffer == MPI_IN_PLACE) return data;
    MPI_Count lowest = 0;
    MPI_Count step = 1;
    if (types == nullptr) PMPI_Type_get_extent_x(type, &lowest, &step);
    std::int64_t offset = std::int64_t{rank} * count;
    if (counts != nullptr)
      offset = offsets != nullptr ? offsets[rank] : std::accumulate(counts, counts + rank, 0L);
    data.buffer = static_cast<const char*>(buffer) + offset * step;
    return data;
  }
};

/// Blocks whose sizes differ. Where the counts are null, the count is invalid if it is ever used.
inline Blocks uneven(const void* buffer, const int* counts, const int* offsets, MPI_Datatype type,
                     const MPI_Datatype* types = nullptr) {
  return {buffer, -1, type, counts, offsets, types};
}

inline const char* name_of_operation(MPI_Op operation) {
  if (operation == MPI_OP_NULL || operation == MPI_Op{} || operation == MPI_REPLACE ||
      operation == MPI_NO_OP) {
    refuse("gets no operation that a reduction can use. Name one such as MPI_SUM.");
  }
  const std::pair<MPI_Op, const char*> known[]{
      {MPI_SUM, "MPI_SUM"},   {MPI_PROD, "MPI_PROD"},     {MPI_MAX, "MPI_MAX"},
      {MPI_MIN, "MPI_MIN"},   {MPI_MAXLOC, "MPI_MAXLOC"}, {MPI_MINLOC, "MPI_MINLOC"},
      {MPI_LAND, "MPI_LAND"}, {MPI_LOR, "MPI_LOR"},       {MPI_LXOR, "MPI_LXOR"},
      {MPI_BAND, "MPI_BAND"}, {MPI_BOR, "MPI_BOR"},       {MPI_BXOR, "MPI_BXOR"}};
  for (const auto& [one, name] : known) {
    if (one == operation) return name;
  }
  return "its own operation";
}

/// One rank's part in a collective.
class Pattern {
 public:
  explicit Pattern(MPI_Comm handle) : all_(*communicator_of(handle)) { arrival_.root = -1; }

  Pattern& barrier() { return *this; }

  Pattern& broadcast(const Data& data, int root) {
    if (is_root(root)) return with_each(Use::send, data);
    return with_root(Use::receive, data);
  }

  /// A gather if each rank's own data is sent, and else a scatter.
  Pattern& rooted(Use use, const Data& own, const Blocks& blocks, int root) {
    if (!is_root(root)) return with_root(use, own);
    if (own.buffer != MPI_IN_PLACE) with_root(use, own);
    return with_each(use == Use::send ? Use::receive : Use::send, blocks);
  }

  Pattern& gather_to_all(const Data& own, const Blocks& blocks) {
    is_in_place_ = own.buffer == MPI_IN_PLACE;
    with_each(Use::send, is_in_place_ ? blocks.of(all_.rank, Use::receive) : own);
    return with_each(Use::receive, blocks);
  }

  Pattern& all_to_all(const Blocks& out, const Blocks& in) {
    is_in_place_ = out.buffer == MPI_IN_PLACE;
    return with_each(Use::send, is_in_place_ ? in : out).with_each(Use::receive, in);
  }

  Pattern& reduce(const void* out, const Data& in, MPI_Op operation, int root) {
    if (root != MPI_PROC_NULL) combine(operation);
    if (!is_root(root)) return with_root(Use::send, {out, in.count, in.type});
    return with_root(Use::send, input(out, in)).with_each(Use::receive, in);
  }

  /// An exclusive scan gives the first rank nothing.
  Pattern& reduce_to_all(const void* out, const Data& in, MPI_Op operation, bool skips_first) {
    combine(operation).with_each(Use::send, input(out, in));
    return skips_first && all_.rank == 0 ? *this : with_each(Use::receive, in);
  }

  Pattern& reduce_and_scatter(Blocks out, const void* in, MPI_Op operation) {
    combine(operation);
    if (all_.is_inter) return *this;  // Each group then deals the result out by its own counts.
    const Data own{in, out.of(all_.rank, Use::receive).count, out.type};
    is_in_place_ = out.buffer == MPI_IN_PLACE;
    if (is_in_place_) out.buffer = in;
    return with_each(Use::send, out).with_each(Use::receive, own);
  }

  /// Returns once all ranks have come.
  void meet() {
    Collective collective(all_, arrival_);
    complete(collective);
  }

  std::unique_ptr<Collective> begin() { return std::make_unique<Collective>(all_, arrival_); }

 private:
  /// Between two groups, the root says MPI_ROOT, and the rest of its group MPI_PROC_NULL.
  bool is_root(int root) {
    arrival_.named_root = root;
    if (all_.is_inter && (root == MPI_ROOT || root == MPI_PROC_NULL)) {
      if (root == MPI_ROOT) arrival_.root = my_rank;
      return root == MPI_ROOT;
    }
    all_.require_peer(root, "root");
    root_ = root;
    arrival_.root = all_.peers[root];
    return arrival_.root == my_rank;
  }

  Pattern& combine(MPI_Op operation) {
    copy_text(arrival_.operation, name_of_operation(operation));
    return *this;
  }

  Data input(const void* out, const Data& in) {
    is_in_place_ = out == MPI_IN_PLACE;
    return {is_in_place_ ? in.buffer : out, in.count, in.type};
  }

  Signature& signature_for(Use use, int peer) {
    return (use == Use::send ? arrival_.sends : arrival_.receives)[all_.peers[peer]];
  }

  Signature checked(Use use, const Data& data) {
    const Stretch stretch = require_usable(data, use);
    for (const Stretch& other : use == Use::send ? received_ : sent_) {
      if (!is_in_place_ && stretch.overlaps(other))
        refuse("receives into the memory that it sends from. Use MPI_IN_PLACE.", "race");
    }
    (use == Use::send ? sent_ : received_).push_back(stretch);
    return data.signature();
  }

  Pattern& with_root(Use use, const Data& data) {
    if (root_ >= 0) signature_for(use, root_) = checked(use, data);
    return *this;
  }

  Pattern& with_each(Use use, const Data& data) {
    const Signature signature = checked(use, data);
    for (int peer = 0; peer < all_.size(); ++peer) signature_for(use, peer) = signature;
    return *this;
  }

  Pattern& with_each(Use use, const Blocks& blocks) {
    for (int peer = 0; peer < all_.size(); ++peer)
      signature_for(use, peer) = checked(use, blocks.of(peer, use));
    return *this;
  }

  Communicator& all_;
  Arrival arrival_{};
  int root_ = -1;
  bool is_in_place_ = false;
  std::vector<Stretch> sent_;
  std::vector<Stretch> received_;
};

}  // namespace speedlab::mpi_check
