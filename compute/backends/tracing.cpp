#include "compute/backends/tracing.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "compute/backends/harness.hpp"
#include "compute/base/span_joining.hpp"
#include "compute/model/statistics.hpp"

namespace speedlab {

void coarsen(Trace& trace, std::size_t most) {
  std::vector<Span>& spans = trace.spans;
  std::ranges::sort(spans, {}, [](const Span& span) { return std::tie(span.lane, span.begin); });
  if (spans.size() <= most) return;

  const std::size_t room = most / static_cast<std::size_t>(trace.lanes);
  const Duration step = trace.length / static_cast<double>(std::max<std::size_t>(room, 2) - 1);
  std::vector<Span> kept;
  for (int lane = 0; lane < trace.lanes; ++lane) {
    const auto own = std::ranges::equal_range(spans, lane, {}, &Span::lane);
    const int count = join_spans(own.data(), static_cast<int>(own.size()), step);
    kept.insert(kept.end(), own.begin(), own.begin() + count);
  }
  spans = std::move(kept);
  trace.joined = true;
}

void add_parts(const std::vector<Span>& spans, Timing& timing) {
  std::vector<Interval> of_kernels;
  std::vector<Interval> of_copies;
  for (const Span& span : spans)
    (span.work == Work::kernel ? of_kernels : of_copies).push_back({span.begin, span.end});
  timing.kernels = union_length(std::move(of_kernels));
  timing.copies = union_length(std::move(of_copies));
}

Trace device_trace(const std::vector<Span>& spans, Duration length) {
  Trace trace{3, length, spans};
  for (const Span& span : spans) trace.length = std::max(trace.length, span.end);
  coarsen(trace);
  return trace;
}

Trace trace_of(const Progress& progress, int threads, Duration length) {
  if (std::optional<Trace> hooked = progress.hooked_trace()) {
    hooked->lanes = threads;
    hooked->length = length;
    return *hooked;
  }
  Trace trace{threads, length, {}};
  for (int lane = 0; lane < threads; ++lane) {
    const Progress::Lane& noted = progress.lanes().at(static_cast<std::size_t>(lane));
    for (const auto& [begin, end] : std::span(noted.busy).first(noted.stretches)) {
      trace.spans.push_back(
          {lane, Work::busy, begin - progress.phase_start(), end - progress.phase_start()});
      trace.length = std::max(trace.length, trace.spans.back().end);
    }
  }
  coarsen(trace);
  return trace;
}

}  // namespace speedlab
