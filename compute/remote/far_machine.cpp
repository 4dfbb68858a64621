#include "compute/remote/far_machine.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <system_error>

#include "compute/core/errors.hpp"
#include "compute/formats/one_line.hpp"
#include "compute/formats/report_fields.hpp"
#include "compute/workloads/catalog.hpp"

namespace speedlab {
namespace {

/// An srun behind ssh never hears that ssh has ended, and would stay in the queue.
void leave_queue(const Launcher& launcher, const std::string& job) {
  try {
    const std::vector<std::string> command = dequeue_command(launcher, job);
    if (!command.empty()) ChildProcess(command, Terminal::none).end(near_patience);
  } catch (const std::exception&) {
    return;  // The job then ends by itself as soon as it starts, for want of a plan.
  }
}

Activity activity_from_json(const JsonField& json) {
  return {json["job"].integer(0, Plan::most_results), json["jobs"].integer(0, Plan::most_results),
          json["what"].text(), std::min(1.0, json["share"].number(0, 2))};
}

}  // namespace

Machine unknown_machine(const Launcher& launcher) {
  Machine machine;
  machine.cpu.name = "Unknown CPU";
  machine.host = launcher.name;
  machine.far_memory = std::numeric_limits<Index>::max();
  return machine;
}

FarMachine::FarMachine(Launcher launcher, Terminal terminal, std::stop_token cancel)
    : launcher_(std::move(launcher)), cancel_(std::move(cancel)) {
  const std::vector<std::string> command = serve_command(launcher_);
  try {
    child_.emplace(command, terminal);
  } catch (const std::system_error& error) {
    throw RemoteError(fmt::format("Cannot start {} on this computer: {}.",
                                  one_line(command.front()), error.code().message()));
  }
}

FarMachine::~FarMachine() {
  // The end of its input is the far end's cancel, but a launcher that is still waiting reads none.
  const bool queued = !remarks_.queued_job().empty() && !child_->ending();
  child_->end(std::chrono::milliseconds(connected_ ? 1000 : 0));
  if (queued) leave_queue(launcher_, remarks_.queued_job());
}

void FarMachine::receive() {
  throw_if_cancelled(cancel_);
  // Asked first, so that all it wrote before its end is still read.
  const std::optional<ChildProcess::Ending> ending = child_->ending();
  const ChildProcess::Output output = child_->read(std::chrono::milliseconds(50));
  const bool quiet = output.out.empty() && output.err.empty();
  messages_.add(output.out);
  errors_.add(quiet && ending ? "\n" : output.err);
  while (const std::optional<std::string> line = errors_.next()) remarks_.add(*line);
  if (!output.out.empty()) last_heard_ = Clock::now();

  throw_if_cancelled(cancel_);  // Ctrl-C reaches the launcher too.
  if (quiet && ending) {
    throw RemoteError(connected_ ? remarks_.why_it_broke_off(*ending)
                                 : remarks_.why_it_never_started(launcher_, *ending));
  }
  if (connected_ && Clock::now() - last_heard_ > near_patience) {
    throw RemoteError(fmt::format("The connection was lost: nothing has come for {} s.",
                                  Seconds(near_patience).count()));
  }
}

void FarMachine::listen(std::string_view last, const Handler& handle,
                        const std::function<void()>& idle) {
  try {
    while (true) {
      const std::optional<std::string> line = messages_.next();
      if (!line) {
        idle();
        receive();
      } else if (const std::optional<nlohmann::json> json = message_in(*line)) {
        const JsonField message(*json);
        const std::string type = message["type"].text();
        handle(type, message);
        if (type == last) return;
      } else if (!connected_) {
        remarks_.add(*line);
      }
    }
  } catch (const InputError& error) {
    throw RemoteError(std::string("A line from the far end cannot be read. ") + error.what());
  }
}

void FarMachine::read_machine(const JsonField& message, int gpu) {
  machine_ = machine_from_json(message["context"], gpu);
  if (launcher_.is_local()) return;
  machine_.host = launcher_.name.empty() ? message["host"].text() : launcher_.name;
  machine_.far_memory = message["free_memory"].integer<Index>(0, Index{1} << 52);
}

const Machine& FarMachine::connect(const std::function<void(const std::string&)>& on_wait) {
  std::string told;
  listen(
      "hello",
      [&](const std::string& type, const JsonField& message) {
        if (type == "hello") read_machine(message, 0);
      },
      [&] {
        const std::string& job = remarks_.queued_job();
        std::string state = launcher_.is_local() ? "Starting a separate process" : "Connecting";
        if (!job.empty()) state = "Waiting in Slurm's queue, as job " + job;
        if (state != told) on_wait(told = state);
      });
  remarks_.clear();
  connected_ = true;
  return machine_;
}

void FarMachine::request(std::string_view type, nlohmann::ordered_json fields,
                         const Handler& handle) {
  fields["heartbeats"] = true;
  child_->send(message_line(type, fields));
  auto last_beat = last_heard_ = Clock::now();
  listen(
      "done",
      [&](const std::string& kind, const JsonField& message) {
        if (kind == "hello") {
          throw RemoteError("The launcher started several copies. Give srun --ntasks=1.");
        }
        if (kind == "refusal") {
          throw RemoteError("The far end refused the plan. " +
                            message["message"].text(longest_stored_message));
        }
        handle(kind, message);
      },
      [&] {
        if (Clock::now() - last_beat < heartbeat_interval) return;
        child_->send(message_line("heartbeat"));
        last_beat = Clock::now();
      });
}

const Machine& FarMachine::measure_limits() {
  request("info", {}, [&](const std::string& type, const JsonField& message) {
    if (type == "machine") read_machine(message, 0);
  });
  return machine_;
}

void FarMachine::run(const Plan& plan, const std::function<void(const Machine&)>& on_machine,
                     const RunListener& listener) {
  const Workload& workload = find_workload(plan.workload);
  std::map<Job, std::size_t> awaited;
  for (const Job& job : jobs_of(workload, plan)) awaited.emplace(job, awaited.size());

  request("run", {{"plan", plan_json(plan)}}, [&](const std::string& type, const JsonField& json) {
    if (type == "machine") {
      read_machine(json, plan.gpu);
      on_machine(machine_);
    } else if (type == "progress" && listener.on_activity) {
      listener.on_activity(activity_from_json(json));
    } else if (type == "result") {
      const Result result = result_from_json(json["result"], workload, plan);
      const auto place = awaited.extract(result.job);
      if (!place) json["result"].refuse("was not asked for");
      listener.on_result(place.mapped(), result);
    }
  });
  if (!awaited.empty()) throw RemoteError("The far end finished without all the results.");
}

}  // namespace speedlab
