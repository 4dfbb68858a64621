#include "ui/run_controller.hpp"

#include "compute/workloads/catalog.hpp"

namespace speedlab {

RunController::RunController(QObject* parent) : QObject(parent) {
  cuda_ = std::async(std::launch::async, [this] {
    CudaInfo cuda = describe_cuda();
    QMetaObject::invokeMethod(this, [this, cuda] {
      machine_.cuda = report_.machine.cuda = cuda;
      Q_EMIT machine_known();
    });
    return cuda;
  });
}

RunController::~RunController() {
  // Both threads post to this object, so they must end while it is whole.
  worker_ = {};
  cuda_.wait();
}

void RunController::start(const Plan& plan) {
  cancel();
  report_ = begin_report(find_workload(plan.workload), plan, machine_);
  running_ = true;
  worker_ = std::jthread([this, plan, machine = machine_, run = ++run_,
                          cancelled = std::move(worker_)](const std::stop_token& stop) mutable {
    if (cancelled.joinable()) cancelled.join();  // Two runs must never share the cores.
    work(plan, std::move(machine), run, stop);
  });
  Q_EMIT started();
}

void RunController::work(const Plan& plan, Machine machine, int run, const std::stop_token& stop) {
  machine.cuda = std::shared_future(cuda_).get();
  const auto on_activity = [&](const Activity& activity) {
    post(run, [this, activity] { Q_EMIT activity_changed(activity); });
  };
  const auto on_result = [&](std::size_t index, const Result& result) {
    post(run, [this, index, result] {
      report_.results.at(index) = result;
      Q_EMIT report_changed();
    });
  };
  try {
    run_plan(find_workload(plan.workload), plan, machine, stop, {on_activity, on_result});
  } catch (const std::exception& error) {
    // Not a variant's failure, which is a result, but the runner's own: no thread, or no memory.
    post(run, [this, message = std::string(error.what())] {
      end_pending(report_, Status::failed, "The run could not go on: " + message);
    });
  }
  post(run, [this] { finish(false); });
}

void RunController::post(int run, std::function<void()> action) {
  QMetaObject::invokeMethod(this, [this, run, action = std::move(action)] {
    if (running_ && run == run_) action();
  });
}

void RunController::cancel() {
  if (!running_) return;
  worker_.request_stop();
  cancel_pending(report_);
  finish(true);
}

void RunController::finish(bool cancelled) {
  running_ = false;
  Q_EMIT finished(cancelled);
}

}  // namespace speedlab
