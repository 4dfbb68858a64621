#pragma once

#include <stdexcept>
#include <stop_token>

namespace speedlab {

/// Input that Speedlab refuses. The message is written for the user.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A variant cannot run on this machine at all, which is not the variant's failure.
class Unavailable : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A CUDA error that a process never recovers from.
class GpuLost : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Unwinds work that was cancelled or that passed the time limit.
class Interrupted : public std::exception {};

inline void throw_if_cancelled(const std::stop_token& cancel) {
  if (cancel.stop_requested()) throw Interrupted();
}

}  // namespace speedlab
