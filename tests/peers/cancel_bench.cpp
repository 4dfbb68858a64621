// Times Cancel for every variant: from the request, some moments into an execution, until the
// session's run has returned.
#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <condition_variable>
#include <iostream>
#include <regex>
#include <thread>

#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/table.hpp"
#include "compute/session/session.hpp"
#include "compute/workloads/built_in.hpp"

namespace speedlab::peers {
namespace {

using std::chrono::milliseconds;

constexpr Duration cancel_target = milliseconds(200);

/// A session whose variants tell when they begin, so that a cancel never falls into the making of
/// an input instead.
class CancelledRuns {
 public:
  Session& session() { return session_; }

  /// Gives nothing if the run ended by itself first, as a quick mistake does.
  std::optional<Duration> latency(const PlanText& text, milliseconds delay) {
    begun_ = false;
    std::stop_source cancel;
    Clock::time_point requested;
    std::jthread canceller([&](const std::stop_token& ended) {
      std::unique_lock lock(mutex_);
      if (!wake_.wait(lock, ended, [&] { return begun_; })) return;
      wake_.wait_for(lock, ended, delay, [] { return false; });
      lock.unlock();
      if (ended.stop_requested()) return;
      requested = Clock::now();
      cancel.request_stop();
    });
    const RunOutcome outcome = session_.run(
        [&](const Machine& machine) { return parse_plan(text, session_.catalog(), machine.cpu); },
        {}, cancel.get_token());
    const auto returned = Clock::now();
    canceller.request_stop();
    canceller.join();

    const Result& result = outcome.report.results.front();
    if (result.status() == Status::failed || result.status() == Status::unavailable) {
      throw std::runtime_error(result.message);
    }
    if (!cancel.stop_requested() || requested > returned) return std::nullopt;
    return returned - requested;
  }

 private:
  void announce_start() {
    if (const std::scoped_lock lock(mutex_); !std::exchange(begun_, true)) wake_.notify_all();
  }

  template <class Device>
  void announce_start_of(Preparation<Device>& preparation) {
    if (!preparation) return;
    preparation = [this, prepare = preparation](Problem& problem, Device& device) -> Execution {
      return [this, execution = prepare(problem, device)] {
        announce_start();
        execution();
      };
    };
  }

  std::vector<WorkloadCode> announcing_workloads() {
    std::vector<WorkloadCode> workloads = built_in_workloads();
    for (WorkloadCode& workload : workloads) {
      for (VariantCode& code : workload.code) {
        announce_start_of(code.prepare_cpu);
        announce_start_of(code.prepare_gpu);
        if (!code.write_steps) continue;
        // Its executions are in another process, so short delays fall into its preparation.
        code.write_steps = [this, write = code.write_steps](StepWriter& writer) {
          announce_start();
          write(writer);
        };
      }
    }
    return workloads;
  }

  std::mutex mutex_;
  std::condition_variable_any wake_;
  bool begun_ = false;
  Session session_{announcing_workloads()};
};

struct Settings {
  std::string pattern;
  Index side = 8192;
  std::vector<int> delays{2, 60, 400};
};

/// The usual plan, and one with as little parallelism as the variant allows. They are by name.
std::map<std::string, PlanText> plans_for(const Workload& workload, const Variant& variant,
                                          Index size) {
  PlanText text;
  text.workload = workload.id;
  text.sizes = std::to_string(size);
  text.levels = variant.level;
  text.backends = id_of(variant.backend);
  text.runs = std::to_string(Plan::most_runs);  // Keeps a fast variant busy until the cancel.
  text.time_limit = "0";
  std::map<std::string, PlanText> plans{{"defaults", text}};
  text.threads = text.blocks = "1";
  if (variant.backend == Backend::openmp) plans["1 thread"] = text;
  if (on_device(variant.backend) && variant.block_choice == BlockChoice::user) {
    plans["block of 1"] = text;
  }
  return plans;
}

/// The variant's row of the table.
std::vector<std::string> worst_cancel(CancelledRuns& runs, const Workload& workload,
                                      const Variant& variant, const Settings& settings) {
  const Index size = workload.size.shape == Shape::square ? settings.side : workload.size.largest;
  std::optional<Duration> worst;
  std::string when;
  int cancels = 0;
  for (const auto& [name, plan] : plans_for(workload, variant, size)) {
    for (const int delay : settings.delays) {
      const std::optional<Duration> latency = runs.latency(plan, milliseconds(delay));
      if (latency) ++cancels;
      if (latency <= worst) continue;
      worst = latency;
      when = fmt::format("{}, after {} ms", name, delay);
    }
  }
  const std::string label = size_label(workload, size);
  if (!worst) return {label, "0", "", "each run ended first", ""};
  return {label, std::to_string(cancels), format_duration(*worst), when,
          *worst <= cancel_target ? "met" : "MISSED"};
}

void time_cancels(const Settings& settings) {
  CancelledRuns runs;
  const CudaInfo cuda = runs.session().local_machine().cuda;
  const std::regex pattern(settings.pattern);
  Table table{{{"Variant"},
               {"Size"},
               {"Cancels", Align::right},
               {"Worst", Align::right},
               {"With"},
               {"Within " + format_round_duration(cancel_target)}},
              {}};
  for (const Workload& workload : runs.session().catalog()) {
    for (const Variant& variant : workload.variants) {
      const auto name = fmt::format("{}/{}/{}", workload.id, id_of(variant.backend), variant.level);
      if (!std::regex_search(name, pattern)) continue;
      if (variant.backend == Backend::cuda && cuda.gpus.empty()) continue;
      if (has_ranks(variant.backend)) continue;  // Its ranks do not say when they start.
      std::cerr << name << '\n';
      try {
        table.rows.push_back(worst_cancel(runs, workload, variant, settings));
        table.rows.back().insert(table.rows.back().begin(), name);
      } catch (const std::runtime_error& error) {
        std::cout << name << " is left out. " << error.what() << '\n';
      }
    }
  }
  if (cuda.gpus.empty()) std::cout << "CUDA is left out. " << cuda.obstacle << '\n';
  std::cout << to_text(table);
}

}  // namespace
}  // namespace speedlab::peers

int main(int argc, char** argv) try {
  speedlab::peers::Settings settings;
  CLI::App program("Times Cancel for every variant.", "cancel-bench");
  program.option_defaults()->always_capture_default();
  program.add_option("PATTERN", settings.pattern, "Picks variants named workload/back end/level");
  program.add_option("--side", settings.side, "Of the matrices; other sizes are the largest");
  program.add_option("--after", settings.delays, "When to cancel, in ms from the first execution")
      ->delimiter(',')
      ->allow_extra_args(false);
  CLI11_PARSE(program, argc, argv);
  speedlab::peers::time_cancels(settings);
} catch (const std::exception& error) {
  std::cerr << "cancel-bench: " << error.what() << '\n';
  return 1;
}
