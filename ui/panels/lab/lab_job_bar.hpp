#pragma once

#include <QLabel>
#include <QProgressBar>

#include <thread>

#include "compute/marking/lab_trial.hpp"
#include "ui/common/mailbox.hpp"
#include "ui/state/run_controller.hpp"

namespace speedlab {

/// Runs a lab's own code on a background thread, with its progress and Cancel. Like a marking, it
/// has the machine to itself. It is in sight only meanwhile.
class LabJobBar : public QWidget {
 public:
  /// It runs on the background thread, and gives what the UI thread is to do at the end.
  using Work = std::function<std::function<void()>(const std::stop_token&, const TrialListener&)>;
  using Failed = std::function<void(const QString& cause)>;

  explicit LabJobBar(RunController& controller);

  /// Throws InputError if anything else is running.
  void require_idle() const;
  /// `failed` hears of an exception, or gets no words for a cancel. Throws as require_idle() does.
  void start(const QString& title, const Work& work, const Failed& failed);
  void cancel();
  [[nodiscard]] bool is_running() const { return is_running_; }

 private:
  RunController& controller_;
  QLabel* doing_;
  QProgressBar* progress_ = new QProgressBar;
  bool is_running_ = false;
  Mailbox mailbox_;
  std::jthread worker_;  ///< It posts to this object, so it comes last.
};

}  // namespace speedlab
