// CUB's algorithms for whole arrays, on the loops of our Thrust. They do not wait for their
// kernels.
#pragma once

#include "../thrust/algorithms.h"
#include "warps.h"

namespace cub {

template <class Key, class Value>
struct KeyValuePair {
  Key key;
  Value value;
};

template <class T>
struct DoubleBuffer {
  T* d_buffers[2] = {};
  int selector = 0;

  DoubleBuffer() = default;
  DoubleBuffer(T* current, T* alternate) : d_buffers{current, alternate} {}
  T* Current() const { return d_buffers[selector]; }
  T* Alternate() const { return d_buffers[1 - selector]; }
};

namespace detail {

using thrust::iterator_value_t;
using thrust::detail::Index;
using thrust::detail::raw;
constexpr auto as_tree = thrust::detail::Side::device;

/// A call without scratch space only asks how much it needs.
template <class Work>
cudaError_t run(void* scratch, std::size_t& bytes, cudaStream_t stream, Work work,
                std::size_t needed = 1) {
  if (scratch == nullptr) {
    bytes = needed;
    return cudaSuccess;
  }
  if (bytes < needed) return cudaErrorInvalidValue;
  thrust::detail::in_one_thread(thrust::cuda::par_nosync.on(stream), work);
  return cudaSuccess;
}

/// The type of the output's items, or the input's if the output has none.
template <class In, class Out>
using Output = std::conditional_t<std::is_void_v<iterator_value_t<Out>>, iterator_value_t<In>,
                                  iterator_value_t<Out>>;

}  // namespace detail

struct DeviceReduce {
  template <class In, class Out, class Operation, class T>
  static cudaError_t Reduce(void* scratch, std::size_t& bytes, In in, Out out, detail::Index count,
                            Operation operation, T start, cudaStream_t stream = nullptr) {
    return detail::run(scratch, bytes, stream, [=]() mutable {
      detail::raw(out) = thrust::detail::fold_onto<detail::as_tree>(start, in, count, operation);
    });
  }
  template <class In, class Out>
  static cudaError_t Sum(void* scratch, std::size_t& bytes, In in, Out out, detail::Index count,
                         cudaStream_t stream = nullptr) {
    return Reduce(scratch, bytes, in, out, count, cub::Sum(), detail::Output<In, Out>(), stream);
  }
  template <class In, class Out>
  static cudaError_t Min(void* scratch, std::size_t& bytes, In in, Out out, detail::Index count,
                         cudaStream_t stream = nullptr) {
    return Reduce(scratch, bytes, in, out, count, cub::Min(),
                  std::numeric_limits<detail::iterator_value_t<In>>::max(), stream);
  }
  template <class In, class Out>
  static cudaError_t Max(void* scratch, std::size_t& bytes, In in, Out out, detail::Index count,
                         cudaStream_t stream = nullptr) {
    return Reduce(scratch, bytes, in, out, count, cub::Max(),
                  std::numeric_limits<detail::iterator_value_t<In>>::lowest(), stream);
  }
  template <class In, class Out>
  static cudaError_t ArgMin(void* scratch, std::size_t& bytes, In in, Out out, int count,
                            cudaStream_t stream = nullptr) {
    return find_best(scratch, bytes, in, out, count, thrust::less<>(), stream);
  }
  template <class In, class Out>
  static cudaError_t ArgMax(void* scratch, std::size_t& bytes, In in, Out out, int count,
                            cudaStream_t stream = nullptr) {
    return find_best(scratch, bytes, in, out, count, thrust::greater<>(), stream);
  }

 private:
  template <class In, class Out, class Beats>
  static cudaError_t find_best(void* scratch, std::size_t& bytes, In in, Out out, int count,
                               Beats beats, cudaStream_t stream) {
    return detail::run(scratch, bytes, stream, [=] {
      const In best = thrust::detail::best_of(in, count, beats);
      if (count > 0) detail::raw(out) = {static_cast<int>(best - in), detail::raw(best)};
    });
  }
};

struct DeviceScan {
  template <class In, class Out, class Operation>
  static cudaError_t InclusiveScan(void* scratch, std::size_t& bytes, In in, Out out,
                                   Operation operation, detail::Index count,
                                   cudaStream_t stream = nullptr) {
    return detail::run(scratch, bytes, stream, [=]() mutable {
      thrust::detail::scan_from_first<detail::as_tree>(in, count, out, operation);
    });
  }
  template <class In, class Out, class Operation, class T>
  static cudaError_t ExclusiveScan(void* scratch, std::size_t& bytes, In in, Out out,
                                   Operation operation, T start, detail::Index count,
                                   cudaStream_t stream = nullptr) {
    using Total = std::decay_t<
        typename thrust::detail::Call<Operation, T&, detail::iterator_value_t<In>&>::Result>;
    return detail::run(scratch, bytes, stream, [=]() mutable {
      thrust::detail::scan_onto<detail::as_tree, false, Total>(start, in, count, out, operation);
    });
  }
  template <class In, class Out>
  static cudaError_t InclusiveSum(void* scratch, std::size_t& bytes, In in, Out out,
                                  detail::Index count, cudaStream_t stream = nullptr) {
    return InclusiveScan(scratch, bytes, in, out, Sum(), count, stream);
  }
  template <class In, class Out>
  static cudaError_t ExclusiveSum(void* scratch, std::size_t& bytes, In in, Out out,
                                  detail::Index count, cudaStream_t stream = nullptr) {
    return ExclusiveScan(scratch, bytes, in, out, Sum(), detail::iterator_value_t<In>(), count,
                         stream);
  }
};

struct DeviceSelect {
  template <class In, class Out, class Count, class Test>
  static cudaError_t If(void* scratch, std::size_t& bytes, In in, Out out, Count kept,
                        detail::Index count, Test test, cudaStream_t stream = nullptr) {
    return detail::run(scratch, bytes, stream, [=] {
      detail::raw(kept) = thrust::copy_if(thrust::seq, in, in + count, out, test) - out;
    });
  }
  template <class In, class Flags, class Out, class Count>
  static cudaError_t Flagged(void* scratch, std::size_t& bytes, In in, Flags flags, Out out,
                             Count kept, detail::Index count, cudaStream_t stream = nullptr) {
    return detail::run(scratch, bytes, stream, [=] {
      detail::raw(kept) =
          thrust::copy_if(thrust::seq, in, in + count, flags, out, thrust::identity<bool>()) - out;
    });
  }
  template <class In, class Out, class Count>
  static cudaError_t Unique(void* scratch, std::size_t& bytes, In in, Out out, Count kept,
                            detail::Index count, cudaStream_t stream = nullptr) {
    return detail::run(scratch, bytes, stream, [=] {
      detail::raw(kept) = thrust::unique_copy(thrust::seq, in, in + count, out) - out;
    });
  }
};

}  // namespace cub
