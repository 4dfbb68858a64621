#include "ui/state/marking_run.hpp"

#include <utility>

#include "compute/base/errors.hpp"

namespace speedlab {

void MarkingRun::start(const Marking& marking, const Destination& destination) {
  if (std::exchange(running_, true)) return;
  worker_ = std::jthread([this, marking, destination](const std::stop_token& stop) {
    mailbox_.post([this, announce = work(marking, destination, stop)] {
      running_ = false;
      announce();
    });
  });
}

std::function<void()> MarkingRun::work(const Marking& marking, const Destination& destination,
                                       const std::stop_token& stop) {
  const MarkingListener listener{
      [this](const std::vector<Mark>& marks) {
        mailbox_.post([this, marks] { Q_EMIT listed(marks); });
      },
      [this](std::size_t index, const Mark& mark) {
        mailbox_.post([this, index, mark] { Q_EMIT marked(index, mark); });
      },
      [this](const std::string& state) {
        mailbox_.post([this, state] { Q_EMIT waiting(QString::fromStdString(state)); });
      }};
  try {
    return [this, outcome = mark_class(session_, marking, destination, stop, listener)] {
      Q_EMIT finished(outcome);
    };
  } catch (const NoSandbox& obstacle) {
    return [this, reason = QString::fromUtf8(obstacle.what())] { Q_EMIT lacks_sandbox(reason); };
  } catch (const LayoutQuestion& question) {
    return [this, question] { Q_EMIT asks(question.about, QString::fromUtf8(question.what())); };
  } catch (const Interrupted&) {
    return [this] { Q_EMIT failed("Marking was cancelled."); };
  } catch (const std::exception& error) {
    return [this, reason = QString::fromUtf8(error.what())] { Q_EMIT failed(reason); };
  }
}

}  // namespace speedlab
