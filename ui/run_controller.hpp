#pragma once

#include <QObject>

#include <future>
#include <memory>
#include <thread>

#include "compute/measure/runner.hpp"

namespace speedlab {

/// Runs plans on a background thread. All its members and signals belong to the UI thread.
class RunController : public QObject {
  Q_OBJECT

 public:
  /// Starts looking for GPUs, in the background too.
  explicit RunController(QObject* parent = nullptr);
  ~RunController() override;

  /// Its `cuda` is empty until machine_known().
  [[nodiscard]] const Machine& machine() const { return machine_; }
  [[nodiscard]] bool is_running() const { return running_; }

  /// The latest run, with its unfinished results pending.
  [[nodiscard]] const Report& report() const { return report_; }

  /// `script` is that of the lesson which the plan comes from.
  void start(const Plan& plan, const std::optional<Script>& script = {});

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
  void activity_changed(const speedlab::Activity& activity);
  void report_changed();
  void finished(bool cancelled);

 private:
  using ResultHandler = std::function<void(std::size_t, const Result&)>;

  /// `keep` is called on the UI thread.
  void launch(const Plan& plan, ResultHandler keep);
  void work(const Plan& plan, Machine machine, const ResultHandler& keep, int run,
            const std::stop_token& stop);

  /// Runs `action` on the UI thread, unless that run has ended by then.
  void post(int run, std::function<void()> action);
  void finish(bool cancelled);

  Machine machine_ = describe_host();
  Report report_;
  bool running_ = false;
  int run_ = 0;
  std::shared_future<CudaInfo> cuda_;
  std::jthread worker_;
};

}  // namespace speedlab
