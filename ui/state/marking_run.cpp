#include "ui/state/marking_run.hpp"

#include <utility>

#include "compute/base/errors.hpp"
#include "compute/marking/saved_marks.hpp"

namespace speedlab {

void MarkingRun::start(const Marking& marking, const Destination& destination) {
  launch([this, marking, destination](const std::stop_token& stop) {
    return mark_class(session_, marking, destination, stop, listener());
  });
}

void MarkingRun::open(const std::filesystem::path& folder) {
  launch([folder](const std::stop_token& stop) {
    return MarkingOutcome{load_marks(folder, stop), folder};
  });
}

void MarkingRun::launch(const Work& work) {
  if (std::exchange(running_, true)) return;
  worker_ = std::jthread([this, work](const std::stop_token& stop) {
    mailbox_.post([this, announce = attempt(work, stop)] {
      running_ = false;
      announce();
    });
  });
}

MarkingListener MarkingRun::listener() {
  return {[this](const std::vector<Mark>& marks) {
            mailbox_.post([this, marks] { Q_EMIT listed(marks); });
          },
          [this](std::size_t index, const Mark& mark) {
            mailbox_.post([this, index, mark] { Q_EMIT marked(index, mark); });
          },
          [this](const std::string& state) {
            mailbox_.post([this, state] { Q_EMIT waiting(QString::fromStdString(state)); });
          }};
}

std::function<void()> MarkingRun::attempt(const Work& work, const std::stop_token& stop) {
  try {
    return [this, outcome = work(stop)] { Q_EMIT finished(outcome); };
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
