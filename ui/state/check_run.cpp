#include "ui/state/check_run.hpp"

#include <utility>

namespace speedlab {

void CheckRun::start(const CheckRequest& request) {
  if (std::exchange(running_, true)) return;
  Q_EMIT started();
  worker_ = std::jthread([this, request](const std::stop_token& stop) {
    CheckReport report{{Inspection::End::refused}, request.file.name, Status::unavailable};
    try {
      report = session_.check(request, stop);
    } catch (const Interrupted&) {
      report.reason = "The check was cancelled.";
    } catch (const std::exception& error) {
      report.reason = error.what();
    }
    mailbox_.post([this, report] {
      running_ = false;
      Q_EMIT finished(report);
    });
  });
}

}  // namespace speedlab
