// Keeps a timeline's lane within its room. Spans that are joined add up their lengths, so the
// lane's busy time stays exact. The worker uses this too, so it keeps to C++17 without a library.
#pragma once

namespace speedlab {

/// Joins each span to the one before it, if that began less than `step` earlier. The spans must be
/// in order. Gives the number that are left.
template <class Span, class Length>
int join_spans(Span* spans, int count, Length step) {
  int kept = 0;
  for (int index = 0; index < count; ++index) {
    if (kept > 0 && spans[index].begin - spans[kept - 1].begin < step) {
      spans[kept - 1].end += spans[index].end - spans[index].begin;
    } else {
      spans[kept++] = spans[index];
    }
  }
  return kept;
}

/// Gives the new count. A full lane is first halved.
template <class Span>
int append_span(Span* spans, int count, int room, const Span& span) {
  if (count == room)
    count = join_spans(spans, count, (spans[count - 1].end - spans[0].begin) * 2 / room);
  if (count < room) {
    spans[count++] = span;
  } else {
    spans[count - 1].end += span.end - span.begin;
  }
  return count;
}

}  // namespace speedlab
