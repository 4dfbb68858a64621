// CUB's reductions and scans within a block. Each warp leaves its total in the TempStorage, so
// using that again without a barrier is a race, as it is with the real CUB.
#pragma once

#include "warps.h"

#pragma clang force_cuda_host_device begin
namespace cub {

// The algorithms differ only in speed.
enum BlockReduceAlgorithm {
  BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
  BLOCK_REDUCE_RAKING,
  BLOCK_REDUCE_WARP_REDUCTIONS
};
enum BlockScanAlgorithm { BLOCK_SCAN_RAKING, BLOCK_SCAN_RAKING_MEMOIZE, BLOCK_SCAN_WARP_SCANS };

namespace detail {

template <class T, int Threads>
class BlockCollective {
 public:
  /// It holds bytes, since a __shared__ variable may have no constructor.
  struct TempStorage {
    alignas(T) unsigned char bytes[((Threads + 31) / 32 + 1) * sizeof(T)];
  };

  BlockCollective() : BlockCollective(own_storage()) {}
  explicit BlockCollective(TempStorage& storage) : totals_(reinterpret_cast<T*>(storage.bytes)) {}

 protected:
  static constexpr int warps = (Threads + 31) / 32;

  static int own_warp() { return rank_in_block() / 32; }
  static LaneGroup own_lanes() {
    const int missing = own_warp() == warps - 1 ? warps * 32 - Threads : 0;
    return {~0U >> missing, 0, 1};
  }

  T* totals_;  ///< One for each warp, and one for what comes before the block.

 private:
  static TempStorage& own_storage() {
    __shared__ TempStorage storage;
    return storage;
  }
};

}  // namespace detail

template <class T, int Width, BlockReduceAlgorithm = BLOCK_REDUCE_WARP_REDUCTIONS, int Height = 1,
          int Depth = 1>
class BlockReduce : public detail::BlockCollective<T, Width * Height * Depth> {
  static constexpr int threads = Width * Height * Depth;

 public:
  using BlockReduce::BlockCollective::BlockCollective;

  /// Only the first thread gets the total.
  template <class Operation>
  T Reduce(T value, Operation operation, int count = threads) {
    const int warp = this->own_warp();
    value = detail::reduce_lanes(this->own_lanes(), value, operation, count - warp * 32);
    if (detail::rank_in_block() % 32 == 0) this->totals_[warp] = value;
    __syncthreads();
    if (detail::rank_in_block() != 0) return value;
    for (int other = 1; other < this->warps && other * 32 < count; ++other)
      value = operation(value, this->totals_[other]);
    return value;
  }
  template <int Items, class Operation>
  T Reduce(T (&items)[Items], Operation operation) {
    T value = items[0];
    for (int i = 1; i < Items; ++i) value = operation(value, items[i]);
    return Reduce(value, operation);
  }
  T Sum(T value, int count = threads) { return Reduce(value, cub::Sum(), count); }
  template <int Items>
  T Sum(T (&items)[Items]) {
    return Reduce(items, cub::Sum());
  }
};

/// A scan's last argument may be a T, which gets the block's total. Or it may be a function, which
/// the first warp calls with that total, and which gives what comes before the block.
template <class T, int Width, BlockScanAlgorithm = BLOCK_SCAN_RAKING, int Height = 1, int Depth = 1>
class BlockScan : public detail::BlockCollective<T, Width * Height * Depth> {
  /// Only the output decides the type, so that the input may be converted to it.
  template <class Items>
  using Given = std::enable_if_t<true, Items>;
  template <class Items>
  using IfItems = std::enable_if_t<std::is_same_v<std::remove_extent_t<Items>, T>, int>;
  template <class Operation>
  using IfOperation = std::enable_if_t<!std::is_convertible_v<Operation, T>, int>;

 public:
  using BlockScan::BlockCollective::BlockCollective;

  // `Items` is T or an array of T.
  template <class Items, class Operation, class... Last, IfItems<Items> = 0>
  void InclusiveScan(const Given<Items>& in, Items& out, Operation operation, Last&... last) {
    scan<true>(in, out, nullptr, operation, last...);
  }
  template <class Items, class Operation, class... Last, IfItems<Items> = 0,
            IfOperation<Operation> = 0>
  void ExclusiveScan(const Given<Items>& in, Items& out, Operation operation, Last&... last) {
    scan<false>(in, out, nullptr, operation, last...);
  }
  template <class Items, class Operation, class... Last, IfItems<Items> = 0>
  void ExclusiveScan(const Given<Items>& in, Items& out, T start, Operation operation,
                     Last&... last) {
    scan<false>(in, out, &start, operation, last...);
  }
  template <class Items, class... Last>
  void InclusiveSum(const Given<Items>& in, Items& out, Last&... last) {
    InclusiveScan(in, out, Sum(), last...);
  }
  template <class Items, class... Last>
  void ExclusiveSum(const Given<Items>& in, Items& out, Last&... last) {
    ExclusiveScan(in, out, T{}, Sum(), last...);
  }

 private:
  /// A sum that may have no items yet.
  template <class Operation>
  struct Running {
    Operation& operation;
    T value{};
    bool is_empty = true;

    void add(const T& item) {
      value = is_empty ? item : static_cast<T>(operation(value, item));
      is_empty = false;
    }
  };

  template <bool Inclusive, class Items, class Operation, class... Last>
  void scan(const Items& given, Items& result, const T* start, Operation& operation,
            Last&... last) {
    constexpr int count = std::is_array_v<Items> ? std::extent_v<Items> : 1;
    const auto* const in = reinterpret_cast<const T*>(&given);
    auto* const out = reinterpret_cast<T*>(&result);
    const detail::LaneGroup lanes = this->own_lanes();

    Running<Operation> own{operation};
    for (int i = 0; i < count; ++i) own.add(in[i]);
    const T through_own = cooperative_groups::inclusive_scan(lanes, own.value, operation);
    const T earlier_lanes = lanes.shfl_up(through_own, 1);
    if (lanes.thread_rank() == lanes.size() - 1) this->totals_[this->own_warp()] = through_own;
    __syncthreads();

    Running<Operation> before{operation};
    if (start != nullptr) before.add(*start);
    (give_total(before, last), ...);
    for (int warp = 0; warp < this->own_warp(); ++warp) before.add(this->totals_[warp]);
    if (lanes.thread_rank() != 0) before.add(earlier_lanes);
    for (int i = 0; i < count; ++i) {
      const T earlier = before.value;
      before.add(in[i]);
      out[i] = Inclusive ? before.value : earlier;
    }
  }

  template <class Operation, class Last>
  void give_total(Running<Operation>& before, Last& last) {
    Running<Operation> total{before.operation};
    for (int warp = 0; warp < this->warps; ++warp) total.add(this->totals_[warp]);
    if constexpr (std::is_same_v<Last, T>) {
      last = total.value;
    } else {
      if (this->own_warp() == 0) total.value = last(total.value);
      if (detail::rank_in_block() == 0) this->totals_[this->warps] = total.value;
      __syncthreads();
      before.add(this->totals_[this->warps]);
    }
  }
};

}  // namespace cub
#pragma clang force_cuda_host_device end
