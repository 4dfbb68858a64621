#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#include "compute/code/call.hpp"
#include "compute/code/compiler.hpp"
#include "compute/code/mpi/mpi_launch.hpp"
#include "compute/code/worker/messages.hpp"
#include "compute/model/invocation.hpp"
#include "compute/model/lab.hpp"
#include "compute/model/verdict.hpp"

namespace speedlab {

class WorkerKeeper;

struct WorkerSetting {
  const Sandbox& sandbox;
  const Program& program;
  Backend backend = Backend::serial;
  int threads = 1;
  Block block{};
  int gpu = 0;
  Index problem_bytes = 0;
  Seconds time_limit{};  ///< For one execution; zero means none.
  std::stop_token cancel{};
  std::vector<std::string> under{};         ///< A tool that runs the program, with its flags.
  const CodeFile* whole_program = nullptr;  ///< Null where `solve` is called.
  Invocation invocation{};                  ///< Of the whole program.
  std::vector<std::string> environment{};
  unsigned schedules = 0;  ///< For the race checker, like the next.
  bool has_lanes_as_threads = false;
  /// Only for a lab's own code, which alone gets the private parameters too.
  const LabData* lab_data = nullptr;
  MpiLaunch mpi{};  ///< For a program with ranks.
};

/// The block that `solve` is given: a shape for a problem of matrices, and else a plain count.
inline Block block_for(const Workload& workload, const Block& chosen) {
  const auto is_matrix = [&](const Parameter& parameter) {
    return parameter.is_buffer() &&
           parameter.amount.row_length_at(workload.input_at(workload.size.initial)) > 0;
  };
  const bool has_rows =
      workload.size.shape == Shape::square ||
      (workload.has_more_sizes() && std::ranges::any_of(workload.parameters, is_matrix));
  return has_rows ? chosen.squared() : chosen.flattened();
}

/// Executions of which the last is checked.
struct Round {
  worker::Task task = worker::Task::solve;
  int lead_in = 0;
  int timings = 1;
  Index batch = 1;
  int changes = 0;  ///< Items to change in each input, before each execution.
  /// The executions take these in turn. Without any, they take the slots' own.
  std::vector<std::vector<Argument>> values{};
  std::uint32_t seed = 0;
  bool is_timed = false;  ///< Its times are used, so they are held against this process's clock.

  [[nodiscard]] Index executions() const { return (lead_in + timings) * batch; }
};

struct RoundOutcome {
  std::vector<Duration> walls;  ///< Of each timed batch.
  std::vector<Trace> traces;    ///< Likewise, for a round in parts; their lanes are not counted.
  int threads = 0;              ///< Of the largest OpenMP team, if there was one.
  double cores = 0;             ///< That the round kept busy.
  bool has_filled = false;      ///< For a fill: whether the file has one.
  std::vector<Duration> communications;  ///< The part of each of `walls`, for MPI.
};

CaseFailure at_time_limit(Seconds limit);

/// One worker process, or the ranks of an MPI worker, which end with it. Its calls throw
/// CaseFailure, or Interrupted after a cancel.
class WorkerLink {
 public:
  explicit WorkerLink(WorkerSetting setting);
  WorkerLink(const WorkerLink&) = delete;
  WorkerLink& operator=(const WorkerLink&) = delete;
  ~WorkerLink();

  /// Sends the inputs.
  void load(const Slots& all);

  /// Afterwards the slots hold the last execution's inputs and outputs. A round during which this
  /// process stood still is run again, as is one whose times this process's clock belies.
  RoundOutcome run(const Slots& slots, const Round& round);

  /// For a whole program, which takes no orders. Even its return is a CaseFailure.
  [[noreturn]] void await_end();

  [[nodiscard]] const WorkerSetting& setting() const { return setting_; }

  /// As of its latest round.
  [[nodiscard]] Seconds cpu_time() const { return cpu_time_; }

  /// Whether it is alive, and has finished its last order.
  [[nodiscard]] bool is_idle() const { return is_idle_; }

  /// The machines that its ranks are on, once it has been loaded.
  [[nodiscard]] int hosts() const;
  [[nodiscard]] bool has_deadlocked() const;

  /// Whether it has looked for values on standard input, and was given none.
  [[nodiscard]] bool lacks_input() const { return reads_values_ && process_.has_read_input(); }

  /// What the code prints from now on is this call's.
  void name_call(std::string label);
  [[nodiscard]] const std::string& latest_call() const { return call_; }

  /// What the code has printed, as it came and as far as it was kept. Each call has a part.
  [[nodiscard]] Printed all_prints();
  [[nodiscard]] std::string all_output() { return all_prints().text(); }
  [[nodiscard]] std::string last_words() const;

  /// Ends an MPI worker, and waits until the launcher has passed on all that its ranks printed.
  void dismiss_ranks();

 private:
  [[nodiscard]] Slots without_secrets(Slots slots) const;
  RoundOutcome run_once(const Slots& slots, const Round& round);
  void send_setup_once();
  void send_bytes(const void* bytes, std::size_t count);
  void receive_bytes(void* bytes, std::size_t count, bool is_executing = false);
  void send_values(const std::vector<Argument>& values);
  void receive_timings(const Round& round, RoundOutcome& outcome);
  void receive_buffers(const Slots& slots, bool were_filled);
  /// Throws if the worker has ended, misbehaved, or been silent for too long.
  void supervise(Clock::time_point since, bool is_executing);

  WorkerSetting setting_;
  ScratchFolder folder_;
  Index memory_limit_;
  bool reads_values_;
  std::unique_ptr<WorkerKeeper> keeper_;
  ConfinedProcess process_;
  Index loaded_bytes_ = 0;
  std::vector<const Parameter*> parameters_;
  std::string call_;
  Printed earlier_prints_;
  bool is_idle_ = true;
  bool has_setup_ = false;
  bool is_newly_loaded_ = false;
  bool must_repeat_ = false;
  Seconds cpu_time_{};
};

}  // namespace speedlab
