#pragma once

#include <functional>
#include <string>

class QCPAxis;

namespace speedlab {

using TickText = std::function<std::string(double)>;

/// A time in nanoseconds, with its unit.
std::string time_tick(double nanoseconds);

/// Round ticks, at most about `most` of them, which follow a zoom.
void use_linear_ticks(QCPAxis& axis, int most, TickText text);

/// A logarithmic axis with ticks at powers of `base`.
void use_log_ticks(QCPAxis& axis, int most, TickText text, double base = 10);

}  // namespace speedlab
