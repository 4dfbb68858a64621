#include "compute/backends/cpu/region_tracing.hpp"

#include "compute/backends/cpu/hooks/thread_timeline.hpp"

namespace speedlab {
namespace {

static_assert(hooks::ThreadTimeline::most_slices == Trace::most_spans);

std::mutex hooked_timeline_in_use;

double nanoseconds_at(Clock::time_point time) { return Duration(time.time_since_epoch()).count(); }

}  // namespace

RegionTracing::RegionTracing(Progress& progress)
    : turn_(hooked_timeline_in_use), progress_(progress) {
  // The destructor must not allocate, since that may throw.
  trace_.spans.reserve(Trace::most_spans);
  trace_.waits.emplace().reserve(2 * Trace::most_spans);
  hooks::timeline.start([] { return nanoseconds_at(Clock::now()); },
                        nanoseconds_at(progress.phase_start()), hooks::State::idle,
                        static_cast<int>(progress.lanes().size()));
}

RegionTracing::~RegionTracing() {
  hooks::timeline.stop([&](int lane, hooks::State state, double begin, double end) {
    const Work wait = state == hooks::State::lock ? Work::lock : Work::barrier;
    const bool works = state == hooks::State::working;
    (works ? trace_.spans : *trace_.waits)
        .push_back({lane, works ? Work::busy : wait, Duration(begin), Duration(end)});
  });
  trace_.joined = hooks::timeline.is_joined();
  progress_.note_hooked_trace(std::move(trace_));
}

void RegionTracing::prepare(int threads) {
  const std::scoped_lock turn(hooked_timeline_in_use);
  hooks::timeline.prepare(threads);
}

}  // namespace speedlab
