#include "ui/state/machine_probe.hpp"

#include "ui/common/qt_text.hpp"

namespace speedlab {

void MachineProbe::start(const Launcher& launcher) {
  cancel();
  running_ = true;
  // The new thread waits for the old one, so that the window does not.
  worker_ =
      std::jthread([this, launcher, earlier = std::move(worker_)](const std::stop_token& stop) {
        try {
          const auto on_wait = [&](const std::string& state) {
            post(stop, false, [this, state] { Q_EMIT waiting(qt(state)); });
          };
          const Machine machine = session_.inspect({launcher}, stop, {on_wait});
          post(stop, true, [this, machine] { Q_EMIT found(machine); });
        } catch (const std::exception& error) {
          post(stop, true, [this, cause = qt(error.what())] { Q_EMIT failed(cause); });
        }
      });
}

void MachineProbe::cancel() {
  worker_.request_stop();
  running_ = false;
}

void MachineProbe::post(const std::stop_token& probe, bool last, std::function<void()> action) {
  QMetaObject::invokeMethod(this, [this, probe, last, action = std::move(action)] {
    if (probe.stop_requested()) return;
    running_ = !last;
    action();
  });
}

}  // namespace speedlab
