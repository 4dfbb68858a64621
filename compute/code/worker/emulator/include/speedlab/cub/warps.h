// CUB's operations, and its reductions and scans within a warp.
#pragma once

#include "../groups/sums.h"
#include "../thrust/functional.h"

#define CUB_VERSION 300001

#pragma clang force_cuda_host_device begin
namespace cub {

using Sum = thrust::plus<>;
using Min = cuda::minimum<>;
using Max = cuda::maximum<>;
using Equality = thrust::equal_to<>;
struct NullType {};

namespace detail {

using cooperative_groups::detail::LaneGroup;
using speedlab_cuda::rank_in_block;

/// The caller's group, where a warp is cut into groups of `Lanes`. If that is no power of two, the
/// warp has only one such group.
template <int Lanes>
LaneGroup lanes_of() {
  return {~0U >> (32 - Lanes) << (rank_in_block() % 32 / Lanes * Lanes), 0, 1};
}

/// Gives the first lane the total of the first `count` lanes.
template <class T, class Operation>
T reduce_lanes(const LaneGroup& group, T value, Operation& operation, int count) {
  const int rank = group.thread_rank();
  const int size = group.size();
  for (int distance = 1; distance < size; distance *= 2) {
    const T later = group.shfl_down(value, distance);
    if (rank + distance < count && rank + distance < size) value = operation(value, later);
  }
  return value;
}

}  // namespace detail

template <class T, int Lanes = 32>
class WarpReduce {
 public:
  struct TempStorage {};

  explicit WarpReduce(TempStorage&) {}

  template <class Operation>
  T Reduce(T value, Operation operation, int count = Lanes) {
    return detail::reduce_lanes(detail::lanes_of<Lanes>(), value, operation, count);
  }
  T Sum(T value, int count = Lanes) { return Reduce(value, cub::Sum(), count); }
  T Min(T value, int count = Lanes) { return Reduce(value, cub::Min(), count); }
  T Max(T value, int count = Lanes) { return Reduce(value, cub::Max(), count); }
};

template <class T, int Lanes = 32>
class WarpScan {
 public:
  struct TempStorage {};

  explicit WarpScan(TempStorage&) {}

  template <class Operation>
  void InclusiveScan(T value, T& result, Operation operation) {
    result = cooperative_groups::inclusive_scan(group_, value, operation);
  }
  template <class Operation>
  void InclusiveScan(T value, T& result, Operation operation, T& total) {
    InclusiveScan(value, result, operation);
    total = Broadcast(result, Lanes - 1);
  }
  template <class Operation>
  void ExclusiveScan(T value, T& result, T start, Operation operation, T& total) {
    InclusiveScan(value, value, operation, total);
    const T earlier = group_.shfl_up(value, 1);
    result = group_.thread_rank() == 0 ? start : static_cast<T>(operation(start, earlier));
  }
  template <class Operation>
  void ExclusiveScan(T value, T& result, T start, Operation operation) {
    T total = value;
    ExclusiveScan(value, result, start, operation, total);
  }
  template <class Operation>
  void ExclusiveScan(T value, T& result, Operation operation) {
    result = cooperative_groups::exclusive_scan(group_, value, operation);
  }

  void InclusiveSum(T value, T& result) { InclusiveScan(value, result, Sum()); }
  void InclusiveSum(T value, T& result, T& total) { InclusiveScan(value, result, Sum(), total); }
  void ExclusiveSum(T value, T& result) { ExclusiveScan(value, result, T{}, Sum()); }
  void ExclusiveSum(T value, T& result, T& total) {
    ExclusiveScan(value, result, T{}, Sum(), total);
  }
  T Broadcast(T value, unsigned lane) { return group_.shfl(value, lane); }

 private:
  detail::LaneGroup group_ = detail::lanes_of<Lanes>();
};

}  // namespace cub
#pragma clang force_cuda_host_device end
