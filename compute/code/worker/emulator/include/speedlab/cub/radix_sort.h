// CUB's radix sort, as a merge sort that compares the same bits.
#pragma once

#include "devices.h"

namespace cub {
namespace detail {

template <class Key, bool Descending>
struct RadixOrder {
  int first_bit;
  int end_bit;

  /// The chosen bits, of a number that has the keys' order when it is read as unsigned.
  __host__ __device__ std::uint64_t digits(Key key) const {
    constexpr std::uint64_t sign = std::uint64_t{1} << (8 * sizeof(Key) - 1);
    if (key == Key(0)) key = Key(0);  // The two zeros of a float are equal.
    std::uint64_t bits = 0;
    __builtin_memcpy(&bits, &key, sizeof key);
    if (!std::is_integral_v<Key> && (bits & sign) != 0) {
      bits = ~bits;
    } else if (!std::is_unsigned_v<Key>) {
      bits ^= sign;
    }
    return end_bit <= first_bit ? 0 : bits << (64 - end_bit) >> (64 - end_bit + first_bit);
  }
  __host__ __device__ bool operator()(Key a, Key b) const {
    return Descending ? digits(b) < digits(a) : digits(a) < digits(b);
  }
};

template <class In, class Out, class Less>
cudaError_t sort_copy(void* scratch, std::size_t& bytes, In in, Out out, Index count, Less is_less,
                      cudaStream_t stream) {
  using T = iterator_value_t<Out>;
  const auto work = [=]() mutable {
    thrust::copy_n(thrust::seq, in, count, out);
    thrust::detail::merge_sort(out, count, static_cast<T*>(scratch), is_less);
  };
  return detail::run(scratch, bytes, stream, work, (count / 2 + 1) * sizeof(T));
}

}  // namespace detail

// The forms for a DoubleBuffer leave their result in its current array.
#define SPEEDLAB_RADIX_SORTS(Keys, Pairs, descending)                                             \
  template <class Key>                                                                            \
  static cudaError_t Keys(void* scratch, std::size_t& bytes, const Key* in, Key* out,             \
                          detail::Index count, int first_bit = 0, int end_bit = 8 * sizeof(Key),  \
                          cudaStream_t stream = nullptr) {                                        \
    return detail::sort_copy(scratch, bytes, in, out, count,                                      \
                             detail::RadixOrder<Key, descending>{first_bit, end_bit}, stream);    \
  }                                                                                               \
  template <class Key, class Value>                                                               \
  static cudaError_t Pairs(void* scratch, std::size_t& bytes, const Key* keys, Key* keys_out,     \
                           const Value* values, Value* values_out, detail::Index count,           \
                           int first_bit = 0, int end_bit = 8 * sizeof(Key),                      \
                           cudaStream_t stream = nullptr) {                                       \
    const thrust::detail::ByKey<detail::RadixOrder<Key, descending>> order{{first_bit, end_bit}}; \
    return detail::sort_copy(scratch, bytes, thrust::make_zip_iterator(keys, values),             \
                             thrust::make_zip_iterator(keys_out, values_out), count, order,       \
                             stream);                                                             \
  }                                                                                               \
  template <class Key, class... Rest>                                                             \
  static cudaError_t Keys(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,             \
                          Rest... rest) {                                                         \
    return Keys(scratch, bytes, keys.Current(), keys.Current(), rest...);                         \
  }                                                                                               \
  template <class Key, class Value, class... Rest>                                                \
  static cudaError_t Pairs(void* scratch, std::size_t& bytes, DoubleBuffer<Key>& keys,            \
                           DoubleBuffer<Value>& values, Rest... rest) {                           \
    return Pairs(scratch, bytes, keys.Current(), keys.Current(), values.Current(),                \
                 values.Current(), rest...);                                                      \
  }

struct DeviceRadixSort {
  SPEEDLAB_RADIX_SORTS(SortKeys, SortPairs, false)
  SPEEDLAB_RADIX_SORTS(SortKeysDescending, SortPairsDescending, true)
};
#undef SPEEDLAB_RADIX_SORTS

}  // namespace cub
