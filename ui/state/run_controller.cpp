#include "ui/state/run_controller.hpp"

#include <utility>

#include "compute/analysis/labels.hpp"
#include "compute/base/errors.hpp"
#include "compute/measure/limits.hpp"
#include "compute/session/remote/far_machine.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

bool was_measured_on(const Report& report, const Machine& machine) {
  return hardware_label(report) == hardware_label({"", machine, report.plan, {}});
}

}  // namespace

RunController::RunController(QObject* parent) : QObject(parent) {
  cuda_ = std::async(std::launch::async, [this] {
    CudaInfo cuda = describe_cuda();
    mailbox_.post([this, cuda] {
      local_.cuda = cuda;
      if (running_ && !is_far()) report_.machine.cuda = cuda;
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

void RunController::set_destination(const std::optional<Launcher>& launcher,
                                    const std::optional<Machine>& facts) {
  cancel();
  launcher_ = launcher;
  knows_far_ = facts.has_value();
  far_ = facts.value_or(unknown_machine(launcher.value_or(Launcher{})));
  // Until it has answered, the form keeps this computer's default.
  if (!facts) far_.cpu.allowed_cores = local_.cpu.allowed_cores;
  Q_EMIT machine_known();
}

void RunController::start(const Plan& plan, const std::optional<LessonText>& lesson_text) {
  cancel();
  report_ = begin_report(find_workload(plan.workload), plan, machine());
  report_.lesson_text = lesson_text;
  launch(plan, [this](std::size_t index, const Result& result) {
    report_.machine = of_run_;
    report_.results.at(index) = result;
  });
  Q_EMIT started();
}

void RunController::trace(std::size_t result_index) {
  if (running_ || report_.recording || result_index >= report_.results.size()) return;
  if (!was_measured_on(report_, machine())) return;
  Plan plan = narrowed(report_.plan, report_.results[result_index].job);
  plan.runs = 1;
  plan.trace = true;
  launch(plan, [this, result_index](std::size_t /*index*/, const Result& traced) {
    if (!was_measured_on(report_, of_run_)) {
      Q_EMIT trace_failed("There is no timeline: the launcher reached other hardware this time.");
      return;
    }
    report_.results.at(result_index).trace = traced.trace;
    if (!traced.trace) Q_EMIT trace_failed("There is no timeline. " + qt(traced.message));
  });
  Q_EMIT tracing();
}

void RunController::launch(const Plan& plan, ResultHandler keep) {
  running_ = true;
  of_run_ = machine();
  worker_ = std::jthread([this, task = Task{plan, machine(), launcher_, std::move(keep), ++run_},
                          cancelled = std::move(worker_)](const std::stop_token& stop) mutable {
    if (cancelled.joinable()) cancelled.join();  // Two runs must never share the cores.
    work(task, stop);
  });
}

void RunController::work(const Task& task, const std::stop_token& stop) {
  const auto on_activity = [&](const Activity& activity) {
    post(task.run, [this, activity] { Q_EMIT activity_changed(activity); });
  };
  const auto on_result = [&](std::size_t index, const Result& result) {
    post(task.run, [this, keep = task.keep, index, result] {
      keep(index, result);
      Q_EMIT report_changed();
    });
  };
  try {
    if (task.launcher) {
      work_there(task, {on_activity, on_result}, stop);
    } else {
      work_here(task, {on_activity, on_result}, stop);
    }
  } catch (const std::exception& error) {
    // Not a variant's failure, which is a result, but the runner's own or the connection's.
    post(task.run, [this, message = std::string(error.what())] {
      end_pending(report_, Status::failed, "The run could not go on. " + message);
      if (launcher_) Q_EMIT connection_failed(qt(message));
    });
  }
  post(task.run, [this] { finish(false); });
}

void RunController::work_here(const Task& task, const RunListener& listener,
                              const std::stop_token& stop) {
  Machine machine = task.machine;
  machine.cuda = std::shared_future(cuda_).get();
  machine.limits = measure_limits_for(task.plan, machine, stop);
  post(task.run, [this, machine] { learn(machine); });
  run_plan(find_workload(task.plan.workload), task.plan, machine, stop, listener);
}

void RunController::work_there(const Task& task, const RunListener& listener,
                               const std::stop_token& stop) {
  throw_if_cancelled(stop);
  FarMachine far(task.launcher.value(), Terminal::none, stop);
  far.connect([&](const std::string& state) { listener.on_activity({0, 0, state, 0}); });
  listener.on_activity({0, 0, "Starting", 0});
  far.run(
      task.plan,
      [&](const Machine& machine) { post(task.run, [this, machine] { learn(machine); }); },
      listener);
}

void RunController::learn(const Machine& machine) {
  of_run_ = machine;
  if (is_far()) {
    far_ = machine;
    knows_far_ = true;
    Q_EMIT machine_known();
  } else {
    local_.limits = machine.limits;
  }
}

void RunController::post(int run, std::function<void()> action) {
  mailbox_.post([this, run, action = std::move(action)] {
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
