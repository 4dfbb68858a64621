// GCC turns a parallel region into a function, which each thread leaves once its share is done. The
// linker's --wrap sends the call that starts them here, and each wait at a barrier inside.
#include "compute/backends/cpu/region_tracing.hpp"

using speedlab::busy_in_region;
using speedlab::traced_region;

// NOLINTBEGIN(readability-identifier-naming): the names are the linker's.
extern "C" void __real_GOMP_parallel(void (*body)(void*), void* shared, unsigned threads,
                                     unsigned flags);

extern "C" void __real_GOMP_barrier();

extern "C" void __wrap_GOMP_barrier() {
  busy_in_region.reset();
  __real_GOMP_barrier();
  if (traced_region != nullptr) busy_in_region.emplace(*traced_region);
}

extern "C" void __wrap_GOMP_parallel(void (*body)(void*), void* shared, unsigned threads,
                                     unsigned flags) {
  speedlab::RegionTracing* const tracing = speedlab::RegionTracing::current;
  if (tracing == nullptr) {
    __real_GOMP_parallel(body, shared, threads, flags);
    return;
  }
  struct Region {
    void (*body)(void*);
    void* shared;
    speedlab::Progress* progress;
  } region{body, shared, tracing->enter_region()};
  const auto traced_body = [](void* traced) {
    const Region& own = *static_cast<Region*>(traced);
    traced_region = own.progress;
    busy_in_region.emplace(*traced_region);
    own.body(own.shared);
    busy_in_region.reset();
    traced_region = nullptr;
  };
  __real_GOMP_parallel(traced_body, &region, threads, flags);
  tracing->leave_region();
}
// NOLINTEND(readability-identifier-naming)
