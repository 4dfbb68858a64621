// Down and then across, in 16 bits, which is just enough. Even and odd pixels are kept apart, so
// that no byte ever changes its lane. The sums of a piece of a row wait in the L1 cache between the
// two passes. Highway compiles this file once for each instruction set, and picks one at run time.
#include "compute/workloads/blur/vector_blur.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/workloads/blur/vector_blur.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::blur::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;
using FiveRows = std::array<const unsigned char*, 5>;

HWY_INLINE unsigned char blurred_pixel(const FiveRows& rows, Index x, Index n) {
  constexpr std::array weights{1, 4, 6, 4, 1};
  int sum = 128;
  for (Index across = 0; across < 5; ++across) {
    const Index at = std::clamp<Index>(x + across - 2, 0, n - 1);
    sum += weights[across] *
           (rows[0][at] + rows[4][at] + 4 * (rows[1][at] + rows[3][at]) + 6 * rows[2][at]);
  }
  return static_cast<unsigned char>(sum >> 8);
}

#if HWY_TARGET != HWY_SCALAR
using Pixels = CappedTag<std::uint8_t, 64>;
using Sums = Repartition<std::uint16_t, Pixels>;
constexpr Index width = MaxLanes(Pixels());
constexpr Index longest_piece = 2048;

HWY_INLINE Vec<Sums> weighted(Vec<Sums> a, Vec<Sums> b, Vec<Sums> c, Vec<Sums> d, Vec<Sums> e) {
  return Add(Add(Add(a, e), Add(c, c)), ShiftLeft<2>(Add(Add(b, d), c)));
}

/// Blurs whole vectors of pixels from `first` on, and reads two pixels beyond each end.
HWY_INLINE void blur_piece(const FiveRows& rows, Index first, Index count, Index n,
                           unsigned char* out, bool past_cache) {
  const Sums sums;
  HWY_ALIGN std::uint16_t room[2][longest_piece / 2 + width];
  std::uint16_t* even = room[0] + width / 2;
  std::uint16_t* odd = room[1] + width / 2;
  const auto down = [&](Index at) HWY_ATTR {
    Vec<Sums> pairs[5];
    for (std::size_t row = 0; row < 5; ++row)
      pairs[row] = BitCast(sums, LoadU(Pixels(), rows[row] + first + at));
    const auto high =
        weighted(ShiftRight<8>(pairs[0]), ShiftRight<8>(pairs[1]), ShiftRight<8>(pairs[2]),
                 ShiftRight<8>(pairs[3]), ShiftRight<8>(pairs[4]));
    const auto both = weighted(pairs[0], pairs[1], pairs[2], pairs[3], pairs[4]);
    StoreU(Sub(both, ShiftLeft<8>(high)), sums, even + at / 2);
    StoreU(high, sums, odd + at / 2);
  };
  down(-2);
  down(count + 2 - width);
  for (Index at = 0; at < count; at += width) {
    __builtin_prefetch(rows[4] + n + first + at, 0, 2);
    down(at);
  }
  const auto half = Set(sums, 128);
  for (Index at = 0; at < count / 2; at += width / 2) {
    const auto own_even = Load(sums, even + at);
    const auto own_odd = Load(sums, odd + at);
    const auto odd_before = LoadU(sums, odd + at - 1);
    const auto even_after = LoadU(sums, even + at + 1);
    const auto low =
        Add(weighted(LoadU(sums, even + at - 1), odd_before, own_even, own_odd, even_after), half);
    const auto high =
        Add(weighted(odd_before, own_even, own_odd, even_after, LoadU(sums, odd + at + 1)), half);
    const auto pixels = BitCast(Pixels(), Or(ShiftRight<8>(low), And(high, Set(sums, 0xFF00))));
    past_cache ? Stream(pixels, Pixels(), out + first + 2 * at)
               : StoreU(pixels, Pixels(), out + first + 2 * at);
  }
}
#endif

/// The pixels from 2 to n − 2. Streaming stores take whole cache lines, and others the ends.
HWY_INLINE Index blur_inside([[maybe_unused]] const FiveRows& rows, [[maybe_unused]] Index n,
                             [[maybe_unused]] unsigned char* out,
                             [[maybe_unused]] bool past_cache) {
#if HWY_TARGET != HWY_SCALAR
  constexpr Index line = 64;
  if (n < line + 4) return 2;
  const Index first =
      2 + (-static_cast<Index>(reinterpret_cast<std::uintptr_t>(out + 2)) & (line - 1));
  const Index last = first + (n - 2 - first) / line * line;
  blur_piece(rows, 2, line, n, out, false);
  blur_piece(rows, n - 2 - line, line, n, out, false);
  for (Index x = first; x < last; x += longest_piece)
    blur_piece(rows, x, std::min(longest_piece, last - x), n, out, past_cache);
  return n - 2;
#else
  return 2;
#endif
}

void blur_band(const Photo& photo, Range band, bool past_cache) {
  const Index n = photo.n;
  for (Index row = band.begin; row < band.end; ++row) {
    FiveRows rows{};
    for (Index down = 0; down < 5; ++down)
      rows[down] = photo.in + std::clamp<Index>(row + down - 2, 0, n - 1) * n;
    unsigned char* out = photo.out + row * n;
    for (Index x = 0; x < std::min<Index>(2, n); ++x) out[x] = blurred_pixel(rows, x, n);
    for (Index x = blur_inside(rows, n, out, past_cache); x < n; ++x)
      out[x] = blurred_pixel(rows, x, n);
  }
  hwy::FlushStream();  // Other threads see streaming stores only after a fence.
}

}  // namespace speedlab::blur::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab::blur {

HWY_EXPORT(blur_band);

void blur_rows(const Photo& photo, Range rows, const Caches& caches) {
  HWY_DYNAMIC_DISPATCH(blur_band)(photo, rows, 2 * photo.n * photo.n > caches.last_level);
}

}  // namespace speedlab::blur
#endif
