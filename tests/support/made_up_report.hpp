// Reports with chosen times, for testing what is said and drawn about them. It needs no test
// framework.
#pragma once

#include <algorithm>
#include <chrono>
#include <string>
#include <utility>
#include <vector>

#include "compute/model/report.hpp"
#include "tests/support/built_in.hpp"

namespace speedlab::testing {

inline Machine made_up_machine() {
  Machine machine;
  machine.cpu = {"Made-up CPU", 8, 8, 8, {}, "AVX2", Index{16} << 30};
  machine.cuda = {{{"Made-up GPU", 90, 100, Index{8} << 30, Index{32} << 20}}, "", "12.4", "12.4"};
  machine.version = "1.0.0";
  machine.compiler = "Made-up compiler";
  return machine;
}

/// Adds results one by one, and keeps the plan in step with them:
///
///     MadeUpReport().passed(Backend::serial, 800).level("tuned").passed(Backend::cuda, 2).report()
///
/// Times are in milliseconds. A setting holds for the results that follow it.
class MadeUpReport {
 public:
  explicit MadeUpReport(const std::string& workload = "matrix-add") {
    report_.date = "2025-01-01T12:00:00Z";
    report_.machine = made_up_machine();
    report_.plan.workload = workload;
    report_.workload = find_workload(workload);
    for (const OptionSpec& option : report_.workload.options) {
      input_.options[option.id] = option.initial;
      report_.plan.options[option.id] = {option.initial};
    }
  }

  MadeUpReport& size(Index value) { return set(input_.size, value); }
  MadeUpReport& level(std::string value) { return set(level_, std::move(value)); }
  MadeUpReport& threads(int value) { return set(threads_, value); }
  MadeUpReport& ranks(int value) { return set(ranks_, value); }
  MadeUpReport& block(Block value) { return set(block_, value); }
  MadeUpReport& unchecked(std::vector<Check> value) { return set(unchecked_, std::move(value)); }

  /// The results that follow are those of a user's file.
  MadeUpReport& file(std::string name) {
    if (report_.workload.find_level(code_level) == nullptr) report_.workload.add_code_level();
    return level(code_level).set(file_, std::move(name));
  }

  /// Five samples, with quartiles 1% from the median. CUDA copies for all but `kernel_share`,
  /// and MPI communicates for as much.
  MadeUpReport& passed(Backend backend, double milliseconds, double kernel_share = 0.9) {
    const Duration time = from_milliseconds(milliseconds);
    Measurement measurement;
    measurement.samples = {0.98 * time, 0.99 * time, time, 1.01 * time, 1.02 * time};
    measurement.iterations = 5;
    measurement.time = {time, 0.99 * time, 1.01 * time, time};
    if (backend == Backend::cuda) {
      measurement.kernel_time = kernel_share * time;
      measurement.copy_time = (1 - kernel_share) * time;
    }
    if (backend == Backend::mpi) measurement.communication_time = (1 - kernel_share) * time;
    Result& result = add(backend, Status::pending, "");
    result.answer = "497109295";
    result.pass(measurement);
    return *this;
  }

  MadeUpReport& wrong(Backend backend) {
    Result& result = add(backend, Status::wrong, "Expected 497,109,295 but got 0.");
    result.answer = "0";
    result.expected = "497109295";
    return *this;
  }

  MadeUpReport& stopped(Backend backend, double elapsed, double projected) {
    add(backend, Status::pending, "Stopped at the time limit.")
        .stop(Overrun{from_milliseconds(elapsed), from_milliseconds(projected)});
    return *this;
  }

  /// A result with nothing but a status and a message.
  MadeUpReport& ended(Backend backend, Status status, const std::string& message) {
    add(backend, status, message);
    return *this;
  }

  [[nodiscard]] Report report() const { return report_; }

 private:
  static Duration from_milliseconds(double count) {
    return std::chrono::duration<double, std::milli>(count);
  }

  template <class Value>
  MadeUpReport& set(Value& setting, Value value) {
    setting = std::move(value);
    return *this;
  }

  template <class Value>
  static void list_once(std::vector<Value>& values, const Value& value) {
    if (std::ranges::find(values, value) == values.end()) values.push_back(value);
  }

  Result& add(Backend backend, Status status, const std::string& message) {
    Plan& plan = report_.plan;
    list_once(plan.sizes, input_.size);
    list_once(plan.levels, level_);
    list_once(plan.backends, backend);
    list_once(plan.threads, threads_);
    list_once(plan.blocks, block_);

    Job job{input_, level_, backend};
    job.code = file_;
    if (!file_.empty() && std::ranges::count(plan.code, file_, &CodeFile::name) == 0)
      plan.code.push_back({file_, backend});
    if (is_threaded(backend)) job.threads = threads_;
    if (backend == Backend::mpi) {
      if (std::ranges::none_of(report_.results,
                               [](const Result& one) { return one.job.ranks.has_value(); }))
        plan.ranks.clear();
      list_once(plan.ranks, ranks_);
      job.ranks = ranks_;
    }
    if (backend == Backend::cuda) job.block = block_;
    Result& result = report_.results.emplace_back(Result::pending(job));
    result.end_as(status);
    result.message = message;
    result.unchecked = unchecked_;
    return result;
  }

  Report report_;
  Input input_{1000, {}};
  std::string level_ = "textbook";
  int threads_ = 8;
  int ranks_ = 4;
  Block block_;
  std::string file_;
  std::vector<Check> unchecked_;
};

/// Gives a result that passed the times that `change` makes of its own.
template <class Change>
void retime(Result& result, const Change& change) {
  Measurement measurement = result.measurement().value();
  change(measurement);
  result.pass(std::move(measurement));
}

}  // namespace speedlab::testing
