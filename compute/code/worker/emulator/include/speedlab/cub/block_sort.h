// CUB's sort within a block.
#pragma once

#include "radix_sort.h"

#pragma clang force_cuda_host_device begin
namespace cub {

template <class Key, int Width, int Items, class Value = NullType>
class BlockRadixSort {
  static constexpr int count = Width * Items;
  static constexpr int key_bits = 8 * sizeof(Key);

 public:
  /// Keys and values pass through it in turn, so that it is no larger than the real one.
  union TempStorage {
    alignas(Key) unsigned char keys[count * sizeof(Key)];
    alignas(Value) unsigned char values[count * sizeof(Value)];
  };

  explicit BlockRadixSort(TempStorage& storage) : storage_(storage) {}

#define SPEEDLAB_BLOCK_SORT(name, descending, striped)                                             \
  void name(Key(&keys)[Items], Value(&values)[Items], int first_bit = 0, int end_bit = key_bits) { \
    sort(keys, values, detail::RadixOrder<Key, descending>{first_bit, end_bit}, striped);          \
  }                                                                                                \
  void name(Key(&keys)[Items], int first_bit = 0, int end_bit = key_bits) {                        \
    sort(keys, nullptr, detail::RadixOrder<Key, descending>{first_bit, end_bit}, striped);         \
  }
  SPEEDLAB_BLOCK_SORT(Sort, false, false)
  SPEEDLAB_BLOCK_SORT(SortDescending, true, false)
  SPEEDLAB_BLOCK_SORT(SortBlockedToStriped, false, true)
  SPEEDLAB_BLOCK_SORT(SortDescendingBlockedToStriped, true, true)
#undef SPEEDLAB_BLOCK_SORT

 private:
  /// An item's place is the number of items that go before it. Counting takes quadratic time, but
  /// needs no more shared memory than the items do, and a block's items are few.
  template <class Less>
  void sort(Key* keys, Value* values, Less is_less, bool is_striped) {
    auto* const all = reinterpret_cast<Key*>(storage_.keys);
    const int rank = detail::rank_in_block();
    for (int item = 0; item < Items; ++item) all[rank * Items + item] = keys[item];
    __syncthreads();
    int places[Items] = {};
    for (int other = 0; other < count; ++other) {
      const Key key = all[other];
      for (int item = 0; item < Items; ++item)
        places[item] +=
            other < rank * Items + item ? !is_less(keys[item], key) : is_less(key, keys[item]);
    }
    move(keys, all, places, is_striped);
    if (values != nullptr)
      move(values, reinterpret_cast<Value*>(storage_.values), places, is_striped);
  }

  template <class T>
  static void move(T* own, T* all, const int* places, bool is_striped) {
    const int rank = detail::rank_in_block();
    __syncthreads();
    for (int item = 0; item < Items; ++item) all[places[item]] = own[item];
    __syncthreads();
    for (int item = 0; item < Items; ++item)
      own[item] = all[is_striped ? item * Width + rank : rank * Items + item];
  }

  TempStorage& storage_;
};

}  // namespace cub
#pragma clang force_cuda_host_device end
