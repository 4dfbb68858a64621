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

/// Ends the message of a CUDA error that a process never recovers from.
inline constexpr const char* lasting_cuda_error =
    " Only a new process can use the GPU again; CPU runs still work.";

/// Unwinds work that was cancelled or that passed the time limit.
class Interrupted : public std::exception {};

inline void throw_if_cancelled(const std::stop_token& cancel) {
  if (cancel.stop_requested()) throw Interrupted();
}

}  // namespace speedlab
