// The instructions behind hopper_product.cu. They need the sm_90a target.
#pragma once

#include <cstdint>

#include "compute/workloads/matrix_multiply/digit_tiles.cuh"

namespace speedlab::matrix_multiply {

/// A barrier in shared memory that counts arrivals and copied bytes, and flips its phase when all
/// have come.
class Signal {
 public:
  __device__ void set_up(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals)
                 : "memory");
    asm volatile("fence.proxy.async.shared::cta;" ::: "memory");  // Shows it to the copy engine.
  }

  /// Arrives at this same signal in one of the cluster's blocks.
  __device__ void arrive_in(unsigned rank) {
    asm volatile(
        "{ .reg .b32 far; mapa.shared::cluster.u32 far, %0, %1; "
        "mbarrier.arrive.shared::cluster.b64 _, [far]; }" ::"r"(address()),
        "r"(rank)
        : "memory");
  }

  __device__ void arrive_expecting(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()),
                 "r"(bytes)
                 : "memory");
  }

  /// Waits for the end of an even (0) or an odd (1) phase.
  __device__ void await(unsigned parity) {
    for (unsigned ended = 0; ended == 0;) {  // NOLINT(bugprone-infinite-loop): the PTX sets it.
      asm volatile(
          "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, "
          "0, p; }"
          : "=r"(ended)
          : "r"(address()), "r"(parity)
          : "memory");
    }
  }

  /// Has the copy engine fetch a tile, and count its bytes here.
  __device__ void fetch_tile(unsigned to, const uint4* from) {
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
            "r"(to),
        "l"(from), "r"(tile_bytes), "r"(address())
        : "memory");
  }

  /// The same into both blocks of the cluster, with a single read from the L2 cache.
  __device__ void fetch_tile_for_both(unsigned to, const uint4* from) {
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster "
        "[%0], [%1], %2, [%3], %4;" ::"r"(to),
        "l"(from), "r"(tile_bytes), "r"(address()), "h"(std::uint16_t{0b11})
        : "memory");
  }

 private:
  [[nodiscard]] __device__ unsigned address() const { return shared_address(&state_); }

  std::uint64_t state_;
};

/// Tells the tensor cores where lines of a tile lie: their start, 1,024 bytes from one group of
/// eight to the next, and the 128-byte swizzle. Distances count in 16 bytes.
inline __device__ std::uint64_t describe_lines(unsigned address) {
  constexpr std::uint64_t layout =
      std::uint64_t{1} << 62 | std::uint64_t{1024 / 16} << 32 | 1U << 16;
  return layout | (address & 0x3FFFF) / 16;
}

inline __device__ void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

using WarpgroupSums = Cell[128];

// An asm statement must name each register, and only a macro can write such a list.
#define SUMS_4(i) "+r"(sums[i]), "+r"(sums[(i) + 1]), "+r"(sums[(i) + 2]), "+r"(sums[(i) + 3])
#define SUMS_16(i) SUMS_4(i), SUMS_4((i) + 4), SUMS_4((i) + 8), SUMS_4((i) + 12)
#define SUMS_64(i) SUMS_16(i), SUMS_16((i) + 16), SUMS_16((i) + 32), SUMS_16((i) + 48)
#define ALL_SUMS SUMS_64(0), SUMS_64(64)

template <int Columns>
__device__ void multiply_32_deep(WarpgroupSums& sums, std::uint64_t a, std::uint64_t b) {
  if constexpr (Columns == 256) {
    asm volatile(
        "wgmma.mma_async.sync.aligned.m64n256k32.s32.s8.s8 {"
        "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
        "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, "
        "%28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, "
        "%42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "
        "%56, %57, %58, %59, %60, %61, %62, %63, %64, %65, %66, %67, %68, %69, "
        "%70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, %82, %83, "
        "%84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97, "
        "%98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111, "
        "%112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, "
        "%126, %127"
        "}, %128, %129, 1;"
        : ALL_SUMS
        : "l"(a), "l"(b));
  } else {
    asm volatile(
        "wgmma.mma_async.sync.aligned.m64n128k32.s32.s8.s8 {"
        "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, "
        "%14, %15, %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, "
        "%28, %29, %30, %31, %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, "
        "%42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55, "
        "%56, %57, %58, %59, %60, %61, %62, %63"
        "}, %64, %65, 1;"
        : SUMS_64(0)
        : "l"(a), "l"(b));
  }
}

/// Four warps together add 64 lines of a tile of A times one or two whole tiles of B to their sums,
/// which wrap modulo 2³². The tensor cores read both straight from shared memory.
template <int Columns>
__device__ void multiply_64_rows(WarpgroupSums& sums, unsigned a_lines, unsigned b_lines) {
  asm volatile("wgmma.fence.sync.aligned;" : ALL_SUMS::"memory");
#pragma unroll
  for (int k = 0; k < tile_side; k += 32) {
    multiply_32_deep<Columns>(sums, describe_lines(a_lines + k), describe_lines(b_lines + k));
  }
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
  asm volatile("wgmma.wait_group.sync.aligned 0;" : ALL_SUMS::"memory");
}

#undef ALL_SUMS
#undef SUMS_64
#undef SUMS_16
#undef SUMS_4

}  // namespace speedlab::matrix_multiply
