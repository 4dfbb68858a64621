#include "compute/backends/tracing.hpp"

#include <algorithm>
#include <tuple>

namespace speedlab {

void coarsen(Trace& trace, std::size_t most) {
  std::vector<Span>& spans = trace.spans;
  std::ranges::sort(spans, {}, [](const Span& span) { return std::tie(span.lane, span.begin); });
  if (spans.size() <= most) return;

  std::vector<std::size_t> gaps;  // Each by the span that follows it.
  for (std::size_t index = 1; index < spans.size(); ++index) {
    if (spans[index].lane == spans[index - 1].lane) gaps.push_back(index);
  }
  std::ranges::sort(gaps, {},
                    [&](std::size_t index) { return spans[index].begin - spans[index - 1].end; });
  gaps.resize(std::min(gaps.size(), spans.size() - most));
  std::ranges::sort(gaps);

  std::vector<Span> kept;
  for (std::size_t index = 0; index < spans.size(); ++index) {
    if (std::ranges::binary_search(gaps, index)) {
      kept.back().end = std::max(kept.back().end, spans[index].end);
    } else {
      kept.push_back(spans[index]);
    }
  }
  spans = std::move(kept);
}

Trace trace_of(const Progress& progress, int threads, Duration length) {
  Trace trace{threads, length, {}};
  for (int lane = 0; lane < threads; ++lane) {
    for (const auto& [begin, end] : progress.lanes().at(static_cast<std::size_t>(lane)).busy) {
      trace.spans.push_back(
          {lane, Work::busy, begin - progress.phase_start(), end - progress.phase_start()});
      trace.length = std::max(trace.length, trace.spans.back().end);
    }
  }
  coarsen(trace);
  return trace;
}

}  // namespace speedlab
