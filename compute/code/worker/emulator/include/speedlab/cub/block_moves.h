// CUB's loads and stores of several items for each thread of a block.
#pragma once

#include "warps.h"

#pragma clang force_cuda_host_device begin
namespace cub {

// All but the striped ones give each thread neighbouring items, and differ only in speed.
enum BlockLoadAlgorithm {
  BLOCK_LOAD_DIRECT,
  BLOCK_LOAD_STRIPED,
  BLOCK_LOAD_VECTORIZE,
  BLOCK_LOAD_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE,
  BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED
};
enum BlockStoreAlgorithm {
  BLOCK_STORE_DIRECT,
  BLOCK_STORE_STRIPED,
  BLOCK_STORE_VECTORIZE,
  BLOCK_STORE_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE,
  BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED
};

namespace detail {

template <int Threads, int Items, bool IsStriped>
struct BlockMove {
  struct TempStorage {};

  BlockMove() = default;
  explicit BlockMove(TempStorage&) {}

  /// Calls `move` with each of the thread's items and its place, if that is below `count`.
  template <class Move>
  static void for_own_items(int count, Move move) {
    for (int item = 0; item < Items; ++item) {
      const int place =
          IsStriped ? item * Threads + rank_in_block() : rank_in_block() * Items + item;
      if (place < count) move(item, place);
    }
  }
};

}  // namespace detail

template <class T, int Width, int Items, BlockLoadAlgorithm Algorithm = BLOCK_LOAD_DIRECT,
          int Height = 1, int Depth = 1>
struct BlockLoad
    : detail::BlockMove<Width * Height * Depth, Items, Algorithm == BLOCK_LOAD_STRIPED> {
  using BlockLoad::BlockMove::BlockMove;

  template <class In>
  void Load(In in, T (&items)[Items], int count = INT_MAX) {
    this->for_own_items(count, [&](int item, int place) { items[item] = in[place]; });
  }
  template <class In, class Filler>
  void Load(In in, T (&items)[Items], int count, Filler filler) {
    for (T& item : items) item = filler;
    Load(in, items, count);
  }
};

template <class T, int Width, int Items, BlockStoreAlgorithm Algorithm = BLOCK_STORE_DIRECT,
          int Height = 1, int Depth = 1>
struct BlockStore
    : detail::BlockMove<Width * Height * Depth, Items, Algorithm == BLOCK_STORE_STRIPED> {
  using BlockStore::BlockMove::BlockMove;

  template <class Out>
  void Store(Out out, T (&items)[Items], int count = INT_MAX) {
    this->for_own_items(count, [&](int item, int place) { out[place] = items[item]; });
  }
};

}  // namespace cub
#pragma clang force_cuda_host_device end
