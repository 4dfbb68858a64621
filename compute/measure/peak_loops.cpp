#include "compute/measure/peak_loops.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compute/measure/peak_loops.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace speedlab::HWY_NAMESPACE {

using namespace hwy::HWY_NAMESPACE;
using Words = CappedTag<std::uint32_t, 16>;

void stream_fill(std::uint32_t* cells, Index count) {
  const Words words;
  for (Index cell = 0; cell < count; cell += static_cast<Index>(Lanes(words))) {
    Stream(Iota(words, 1), words, cells + cell);
  }
  hwy::FlushStream();
}

void stream_add(const std::uint32_t* a, const std::uint32_t* b, std::uint32_t* c, Index count) {
  const Words words;
  for (Index cell = 0; cell < count; cell += static_cast<Index>(Lanes(words))) {
    Stream(Add(Load(words, a + cell), Load(words, b + cell)), words, c + cell);
  }
  hwy::FlushStream();
}

/// Additions and exclusive ors that feed each other, so that no compiler can shorten them.
struct Chain {
  HWY_INLINE explicit Chain(std::uint32_t seed) : sum(Iota(Words(), seed)), mix(Iota(Words(), 7)) {}

  HWY_INLINE void step() {
    sum = Add(sum, mix);
    mix = Xor(mix, sum);
  }

  Vec<Words> sum;
  Vec<Words> mix;
};

Index spin_chains(Index rounds) {
  // Six at once keep every vector unit busy, and still fit in AVX2's sixteen registers.
  Chain a(1);
  Chain b(2);
  Chain c(3);
  Chain d(4);
  Chain e(5);
  Chain f(6);
  for (Index round = 0; round < rounds; ++round) {
    a.step();
    b.step();
    c.step();
    d.step();
    e.step();
    f.step();
  }
  const auto all = Add(Add(Add(a.mix, b.mix), Add(c.mix, d.mix)), Add(e.mix, f.mix));
  [[maybe_unused]] const volatile std::uint32_t used = GetLane(MaxOfLanes(Words(), all));
  return rounds * 12 * static_cast<Index>(Lanes(Words()));
}

}  // namespace speedlab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace speedlab {

HWY_EXPORT(stream_fill);
HWY_EXPORT(stream_add);
HWY_EXPORT(spin_chains);

void fill_past_cache(std::uint32_t* cells, Index count) {
  HWY_DYNAMIC_DISPATCH(stream_fill)(cells, count);
}

void add_past_cache(const std::uint32_t* a, const std::uint32_t* b, std::uint32_t* c, Index count) {
  HWY_DYNAMIC_DISPATCH(stream_add)(a, b, c, count);
}

Index spin_vector_units(Index rounds) { return HWY_DYNAMIC_DISPATCH(spin_chains)(rounds); }

}  // namespace speedlab
#endif
