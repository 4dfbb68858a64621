#pragma once

#include <QObject>

#include <future>
#include <memory>
#include <thread>

#include "compute/measure/runner.hpp"
#include "compute/session/remote/launcher.hpp"
#include "ui/common/mailbox.hpp"

namespace speedlab {

/// Runs plans on a background thread. All its members and signals belong to the UI thread.
class RunController : public QObject {
  Q_OBJECT

 public:
  /// Starts looking for GPUs, in the background too.
  explicit RunController(QObject* parent = nullptr);
  ~RunController() override;

  /// Where plans run from now on: without a launcher, on the background thread itself. `facts` are
  /// a far machine's, if they are known.
  void set_destination(const std::optional<Launcher>& launcher,
                       const std::optional<Machine>& facts);
  [[nodiscard]] const std::optional<Launcher>& launcher() const { return launcher_; }
  [[nodiscard]] bool knows_machine() const { return !is_far() || knows_far_; }

  /// The one that plans run on. Its `cuda` is empty until machine_known().
  [[nodiscard]] const Machine& machine() const { return is_far() ? far_ : local_; }
  [[nodiscard]] bool is_running() const { return running_; }

  /// The latest run, with its unfinished results pending.
  [[nodiscard]] const Report& report() const { return report_; }

  /// `lesson_text` is that of the lesson which the plan comes from.
  void start(const Plan& plan, const std::optional<LessonText>& lesson_text = {});

  /// Makes an opened or renamed report the current one. No run may be under way.
  void adopt(Report report) { report_ = std::move(report); }

  /// Runs one of the report's results once more, and keeps nothing but its trace. It does nothing
  /// during a run, for a recording, or for a report from another machine.
  void trace(std::size_t result_index);

  /// Ends the run at once, as far as anyone can see. The thread may still be in a library call.
  void cancel();

 Q_SIGNALS:
  void machine_known();
  void started();
  void tracing();
  void trace_failed(const QString& reason);
  void connection_failed(const QString& reason);
  void activity_changed(const speedlab::Activity& activity);
  void report_changed();
  void finished(bool cancelled);

 private:
  using ResultHandler = std::function<void(std::size_t, const Result&)>;

  /// All that the background thread knows.
  struct Task {
    Plan plan;
    Machine machine;
    std::optional<Launcher> launcher;
    ResultHandler keep;  ///< Called on the UI thread.
    int run = 0;
  };

  [[nodiscard]] bool is_far() const { return launcher_ && !launcher_->is_local(); }
  void launch(const Plan& plan, ResultHandler keep);
  void work(const Task& task, const std::stop_token& stop);
  void work_here(const Task& task, const RunListener& listener, const std::stop_token& stop);
  void work_there(const Task& task, const RunListener& listener, const std::stop_token& stop);
  /// Takes in what a run has found out about its machine.
  void learn(const Machine& machine);

  /// Runs `action` on the UI thread, unless that run has ended by then.
  void post(int run, std::function<void()> action);
  void finish(bool cancelled);

  Machine local_ = describe_host();
  Machine far_;
  bool knows_far_ = false;
  std::optional<Launcher> launcher_;
  Machine of_run_;  ///< The machine that the latest run or trace found.
  Report report_;
  bool running_ = false;
  int run_ = 0;
  Mailbox mailbox_;
  std::shared_future<CudaInfo> cuda_;
  std::jthread worker_;
};

}  // namespace speedlab
