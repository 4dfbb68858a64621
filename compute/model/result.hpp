#pragma once

#include <array>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "compute/base/time.hpp"
#include "compute/model/case_outcome.hpp"
#include "compute/model/code_file.hpp"
#include "compute/model/excerpt.hpp"
#include "compute/model/finding.hpp"
#include "compute/model/plan.hpp"
#include "compute/model/shown_call.hpp"
#include "compute/model/trace.hpp"

namespace speedlab {

/// A mistake that gave the right answer is `lucky`. CUDA code that was right on the CPU, for lack
/// of a GPU, is `checked`. `pending` exists only while a plan runs, and is
/// never stored.
enum class Status {
  passed,
  checked,
  wrong,
  lucky,
  stopped,
  skipped,
  cancelled,
  unavailable,
  failed,
  pending
};

inline constexpr std::array status_ids{"passed",  "checked",   "wrong",       "lucky",  "stopped",
                                       "skipped", "cancelled", "unavailable", "failed", "pending"};

constexpr std::string_view id_of(Status status) {
  return status_ids.at(static_cast<std::size_t>(status));
}

struct Statistics {
  Duration median{};
  Duration lower_quartile{};
  Duration upper_quartile{};
  Duration mean{};
};

/// The times of a variant whose answer was right. Each is that of one execution.
struct Measurement {
  std::vector<Duration> samples;
  Index iterations = 0;  ///< Timed executions; more than the samples where those are batches.
  Statistics time;
  std::optional<Duration> kernel_time;  ///< CUDA alone, like the next.
  std::optional<Duration> copy_time;
  /// MPI alone: the part of the median time that a rank spent in MPI's calls, on average over the
  /// ranks. It includes waiting for other ranks.
  std::optional<Duration> communication_time{};
};

/// What is known of an execution that was stopped at the time limit.
struct Overrun {
  Duration elapsed{};
  Duration projected{};  ///< The same as `elapsed` for code that tells nothing of its progress.

  [[nodiscard]] bool is_projected() const { return projected > elapsed; }
};

/// What one variant did at one point of a plan.
class Result {
 public:
  Job job;
  std::string message;         ///< Why it did not pass, or a remark on a result that did.
  int threads = 1;             ///< The CPU threads that really ran; for MPI, in each rank.
  int ranks = 1;               ///< The processes that ran: more than one only for MPI.
  int hosts = 1;               ///< The machines that those ran on.
  std::optional<Block> block;  ///< The block that really ran.
  std::string answer;
  std::string expected;             ///< For `wrong` alone.
  std::optional<double> occupancy;  ///< The share of the GPU's warps that its blocks could fill.
  double other_load = 0;            ///< Cores that other programs kept busy meanwhile.
  bool gpu_lost = false;            ///< It failed so that only a new process can use the GPU.
  std::optional<Trace> trace;
  /// For a wrong result, and for the first right one on an input: the others have the same numbers.
  std::vector<Excerpt> excerpts;
  std::vector<Picture> pictures;  ///< Likewise.
  /// The thread that drew each row of the picture in one execution, for code that tells it.
  std::vector<int> row_threads;

  // For code that was compiled for the run.
  std::string build;                    ///< The compiler and its flags.
  std::vector<Diagnostic> diagnostics;  ///< The compiler's are in a file's first result alone.
  Printed output;
  std::optional<ShownCall> failing_call;  ///< The smallest that was found.
  /// For an earlier attempt: how many times as fast it was as the serial code of its own run.
  std::optional<double> own_speedup;

  std::vector<Check> unchecked;    ///< The checks that apply, and could not run.
  std::vector<CaseOutcome> cases;  ///< A lab's, in its order. The hidden ones come last.

  /// The threads of all its ranks together.
  [[nodiscard]] int workers() const { return ranks * threads; }

  [[nodiscard]] Status status() const { return status_; }
  /// Only a result that passed has one.
  [[nodiscard]] const std::optional<Measurement>& measurement() const { return measurement_; }
  /// Only a result that was stopped has one.
  [[nodiscard]] const std::optional<Overrun>& overrun() const { return overrun_; }

  void pass(Measurement measured) { set(Status::passed, std::move(measured), std::nullopt); }
  void stop(Overrun known) { set(Status::stopped, std::nullopt, known); }

  /// For every status that has no time.
  void end_as(Status untimed) {
    if (untimed == Status::passed || untimed == Status::stopped)
      throw std::logic_error("That status needs its time.");
    set(untimed, std::nullopt, std::nullopt);
  }

  void forget_data() {
    excerpts.clear();
    pictures.clear();
  }

  /// A job's result before it has run, showing the threads and block that were asked for.
  static Result pending(const Job& job) {
    Result result;
    result.job = job;
    result.threads = job.threads.value_or(1);
    result.ranks = job.ranks.value_or(1);
    result.block = job.block;
    return result;
  }

 private:
  void set(Status status, std::optional<Measurement> measured, std::optional<Overrun> known) {
    status_ = status;
    measurement_ = std::move(measured);
    overrun_ = known;
  }

  Status status_ = Status::pending;
  std::optional<Measurement> measurement_;
  std::optional<Overrun> overrun_;
};

}  // namespace speedlab
