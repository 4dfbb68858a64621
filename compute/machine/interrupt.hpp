#pragma once

#include <functional>
#include <thread>

namespace speedlab {

/// While this lives, the first Ctrl-C or termination request calls `action`, on an ordinary
/// thread. A later one ends the process as usual. Only one may live at a time.
class InterruptHandler {
 public:
  explicit InterruptHandler(std::function<void()> action);
  InterruptHandler(const InterruptHandler&) = delete;
  InterruptHandler& operator=(const InterruptHandler&) = delete;
  ~InterruptHandler();

 private:
  std::jthread waiter_;
};

}  // namespace speedlab
