#include "ui/run_controller.hpp"

#include "compute/analysis/labels.hpp"
#include "compute/measure/limits.hpp"
#include "compute/workloads/catalog.hpp"
#include "ui/qt_text.hpp"

namespace speedlab {

RunController::RunController(QObject* parent) : QObject(parent) {
  cuda_ = std::async(std::launch::async, [this] {
    CudaInfo cuda = describe_cuda();
    QMetaObject::invokeMethod(this, [this, cuda] {
      machine_.cuda = cuda;
      if (running_) report_.machine.cuda = cuda;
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

void RunController::start(const Plan& plan, const std::optional<Script>& script) {
  cancel();
  report_ = begin_report(find_workload(plan.workload), plan, machine_);
  report_.script = script;
  launch(plan, [this](std::size_t index, const Result& result) {
    report_.machine = machine_;  // Its limits are known by now.
    report_.results.at(index) = result;
  });
  Q_EMIT started();
}

void RunController::trace(std::size_t result_index) {
  if (running_ || report_.recording || result_index >= report_.results.size()) return;
  if (hardware_label(report_) != hardware_label({"", machine_, report_.plan, {}})) return;
  Plan plan = narrowed(report_.plan, report_.results[result_index].job);
  plan.runs = 1;
  plan.trace = true;
  launch(plan, [this, result_index](std::size_t /*index*/, const Result& traced) {
    report_.results.at(result_index).trace = traced.trace;
    if (!traced.trace) Q_EMIT trace_failed("There is no timeline. " + qt(traced.message));
  });
  Q_EMIT tracing();
}

void RunController::launch(const Plan& plan, ResultHandler keep) {
  running_ = true;
  worker_ = std::jthread([this, plan, keep = std::move(keep), machine = machine_, run = ++run_,
                          cancelled = std::move(worker_)](const std::stop_token& stop) mutable {
    if (cancelled.joinable()) cancelled.join();  // Two runs must never share the cores.
    work(plan, std::move(machine), keep, run, stop);
  });
}

void RunController::work(const Plan& plan, Machine machine, const ResultHandler& keep, int run,
                         const std::stop_token& stop) {
  machine.cuda = std::shared_future(cuda_).get();
  machine.limits = measure_limits_for(plan, machine, stop);
  post(run, [this, limits = machine.limits] { machine_.limits = limits; });
  const auto on_activity = [&](const Activity& activity) {
    post(run, [this, activity] { Q_EMIT activity_changed(activity); });
  };
  const auto on_result = [&](std::size_t index, const Result& result) {
    post(run, [this, keep, index, result] {
      keep(index, result);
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
