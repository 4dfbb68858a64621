// Cooperative groups within one warp: tiles and coalesced groups, with their shuffles and votes.
#pragma once

#include "groups.h"

#pragma clang force_cuda_host_device begin
namespace cooperative_groups {
namespace detail {

/// Ranks count the group's lanes from 0, whichever lanes those are.
class LaneGroup : public thread_group {
 public:
  LaneGroup(unsigned lanes, unsigned rank_in_parent, unsigned groups_in_parent)
      : thread_group(Extent::lanes, lanes),
        rank_in_parent_(rank_in_parent),
        groups_in_parent_(groups_in_parent) {}

  void sync() const { speedlab_in_warp(Collective::sync, lanes_, 0, 0); }
  unsigned thread_rank() const { return rank_among(lanes_); }
  unsigned num_threads() const { return __builtin_popcount(lanes_); }
  unsigned size() const { return num_threads(); }
  unsigned meta_group_rank() const { return rank_in_parent_; }
  unsigned meta_group_size() const { return groups_in_parent_; }

  template <class T>
  T shfl(T value, unsigned rank) const {
    return speedlab_cuda::shuffle(lanes_, value, lane_of(rank % size()));
  }
  template <class T>
  T shfl_up(T value, unsigned distance) const {
    const unsigned rank = thread_rank();
    return shfl(value, distance <= rank ? rank - distance : rank);
  }
  template <class T>
  T shfl_down(T value, unsigned distance) const {
    const unsigned rank = thread_rank();
    return shfl(value, distance < size() - rank ? rank + distance : rank);
  }
  template <class T>
  T shfl_xor(T value, unsigned bits) const {
    return shfl(value, thread_rank() ^ bits);
  }

  unsigned ballot(int vote) const { return ranks_of(lanes_voting(vote != 0)); }
  int any(int vote) const { return lanes_voting(vote != 0) != 0 ? 1 : 0; }
  int all(int vote) const { return lanes_voting(vote == 0) == 0 ? 1 : 0; }

  template <class T>
  unsigned match_any(T value) const {
    return ranks_of(lanes_matching(value));
  }
  template <class T>
  unsigned match_all(T value, int& are_equal) const {
    are_equal = lanes_matching(value) == lanes_;
    return are_equal ? ranks_of(lanes_) : 0;
  }

 private:
  unsigned lanes_voting(bool vote) const {
    return speedlab_in_warp(Collective::ballot, lanes_, vote ? 1 : 0, 0);
  }
  template <class T>
  unsigned lanes_matching(T value) const {
    return speedlab_in_warp(Collective::match, lanes_, speedlab_cuda::bits_of(value), 0);
  }

  int lane_of(unsigned rank) const {
    const int first = __builtin_ctz(lanes_);
    const bool has_gaps = (lanes_ & (lanes_ + (1U << first))) != 0;
    if (!has_gaps) return first + rank;
    unsigned left = lanes_;
    for (; rank > 0; --rank) left &= left - 1;
    return __builtin_ctz(left);
  }
  /// Turns a bit for each lane into a bit for each rank.
  unsigned ranks_of(unsigned lanes) const {
    unsigned ranks = 0;
    for (unsigned left = lanes_, rank = 0; left != 0; left &= left - 1, ++rank)
      ranks |= (lanes >> __builtin_ctz(left) & 1) << rank;
    return ranks;
  }

  unsigned rank_in_parent_;
  unsigned groups_in_parent_;

  friend Partitioner;
};

struct Partitioner {
  static LaneGroup tile(const thread_group& parent, unsigned size) {
    if (size > warpSize) speedlab_refuse_in_kernel("a tile of more than 32 threads");
    const unsigned tile = parent.thread_rank() / size;
    const unsigned tiles = (parent.size() + size - 1) / size;
    const bool is_of_lanes = parent.extent_ == thread_group::Extent::lanes;
    if (!is_of_lanes) return {~0U >> (warpSize - size) << (lane() / size * size), tile, tiles};
    unsigned lanes = 0;
    for (unsigned left = parent.lanes_, rank = 0; left != 0; left &= left - 1, ++rank)
      if (rank / size == tile) lanes |= left & -left;
    return {lanes, tile, tiles};
  }

  template <class Label>
  static LaneGroup by_label(const LaneGroup& parent, Label label) {
    const unsigned lanes = parent.lanes_matching(label);
    const unsigned leaders = parent.lanes_voting(rank_among(lanes) == 0);
    const unsigned earlier_leaders = leaders & ((lanes & -lanes) - 1);
    return LaneGroup(lanes, __builtin_popcount(earlier_leaders), __builtin_popcount(leaders));
  }
  static LaneGroup by_vote(const LaneGroup& parent, bool vote) {
    return {parent.lanes_matching(vote), vote ? 1U : 0U, 2};
  }
};

}  // namespace detail

class coalesced_group : public detail::LaneGroup {
 public:
  explicit coalesced_group(const LaneGroup& lanes) : LaneGroup(lanes) {}
};

template <unsigned Size, class Parent = void>
class thread_block_tile : public thread_block_tile<Size> {
 public:
  using thread_block_tile<Size>::thread_block_tile;
};

template <unsigned Size>
class thread_block_tile<Size, void> : public detail::LaneGroup {
  static_assert(Size != 0 && (Size & (Size - 1)) == 0, "A tile's size must be a power of two.");

 public:
  explicit thread_block_tile(const LaneGroup& lanes) : LaneGroup(lanes) {}

  static unsigned thread_rank() { return detail::rank_in_block() % Size; }
  static constexpr unsigned num_threads() { return Size; }
  static constexpr unsigned size() { return Size; }
};

template <unsigned Size, class Parent>
thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(detail::Partitioner::tile(parent, Size));
}
inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return detail::Partitioner::tile(parent, size);
}
inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return coalesced_group(detail::Partitioner::tile(parent, size));
}

template <class Label>
coalesced_group labeled_partition(const detail::LaneGroup& parent, Label label) {
  return coalesced_group(detail::Partitioner::by_label(parent, label));
}
inline coalesced_group binary_partition(const detail::LaneGroup& parent, bool vote) {
  return coalesced_group(detail::Partitioner::by_vote(parent, vote));
}

inline coalesced_group coalesced_threads() {
  const unsigned lanes = speedlab_in_warp(detail::Collective::active, 0, 0, 0);
  return coalesced_group({lanes, 0, 1});
}
inline thread_block_tile<1> this_thread() { return tiled_partition<1>(this_thread_block()); }

template <class Function, class... Arguments>
auto invoke_one_broadcast(const detail::LaneGroup& group, Function&& function,
                          Arguments&&... arguments) {
  std::decay_t<decltype(function(static_cast<Arguments&&>(arguments)...))> result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
}  // namespace experimental

}  // namespace cooperative_groups
#pragma clang force_cuda_host_device end
