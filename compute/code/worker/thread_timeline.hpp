#pragma once

#include "compute/base/span_joining.hpp"
#include "compute/code/worker/orders.hpp"

namespace speedlab::worker {

/// When each thread worked: in a parallel region but not at a barrier, or alone between regions.
class ThreadTimeline {
 public:
  bool is_on = false;

  void start(double origin, int lanes) {
    origin_ = origin;
    lanes_ = lanes < most_lanes ? lanes : most_lanes;
    for (int lane = 0; lane < lanes_; ++lane) used_[lane] = 0;
    is_on = true;
    begin_alone();
  }

  void begin(int lane) {
    if (is_on && lane < lanes_) since_[lane] = now();
  }

  void end(int lane) {
    if (is_on && lane < lanes_) note(lane, since_[lane]);
  }

  void begin_alone() { alone_since_ = now(); }

  /// The step from one region to the next is too short to be worth a span.
  void end_alone() {
    if (now() - alone_since_ >= least_alone) note(0, alone_since_);
  }

  /// Moves the spans together, and counts them.
  int stop() {
    is_on = false;
    int count = 0;
    for (int lane = 0; lane < lanes_; ++lane) {
      for (int index = 0; index < used_[lane]; ++index)
        spans_[count++] = spans_[lane * room() + index];
    }
    return count;
  }

  [[nodiscard]] bool has_spans() const { return used_[0] > 0; }
  [[nodiscard]] const Span* spans() const { return spans_; }

 private:
  static constexpr int most_lanes = 1024;
  static constexpr double least_alone = 2000;  // Nanoseconds.

  void note(int lane, double since) {
    const int first = lane * room();
    used_[lane] =
        append_span(spans_ + first, used_[lane], room(), Span{lane, Work::busy, since, now()});
  }

  [[nodiscard]] int room() const { return most_spans / lanes_; }
  [[nodiscard]] double now() const { return nanoseconds() - origin_; }

  double origin_ = 0;
  double alone_since_ = 0;
  int lanes_ = 1;
  double since_[most_lanes]{};
  int used_[most_lanes]{};
  Span spans_[most_spans]{};
};

}  // namespace speedlab::worker
