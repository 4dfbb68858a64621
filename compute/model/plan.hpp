#pragma once

#include <algorithm>
#include <compare>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compute/base/time.hpp"
#include "compute/model/block.hpp"
#include "compute/model/code_file.hpp"
#include "compute/model/lab.hpp"
#include "compute/model/machine.hpp"
#include "compute/model/picture.hpp"
#include "compute/model/workload.hpp"

namespace speedlab {

/// What to run, with every default resolved. A plain run has one value in each list.
struct Plan {
  static constexpr int most_threads = 1024;
  static constexpr int most_ranks = 4096;
  static constexpr int most_results = 10'000;
  static constexpr int most_runs = 10'000;
  static constexpr int most_files = 200;
  static constexpr std::size_t most_code_mib = 6;  ///< In all. Escaped, it fits a remote line.

  std::string workload;
  std::map<std::string, std::vector<std::string>> options;
  std::vector<Index> sizes;
  std::vector<int> threads;
  std::vector<Block> blocks;
  std::vector<Backend> backends;
  std::vector<std::string> levels;
  std::optional<int> runs;  ///< Samples for each result; empty leaves it to the sampler.
  Seconds time_limit{10};   ///< For one execution; zero means none.
  int gpu = 0;
  bool trace = false;              ///< Whether each result that passes gets a trace too.
  std::vector<CodeFile> code{};    ///< If there is any, `levels` ends in `code`.
  std::optional<Lab> lab{};        ///< The workload, where that is not built in.
  std::optional<Picture> image{};  ///< The user's own, repeated to fill the input.
  int device = 0;                  ///< OpenCL's, as `gpu` is CUDA's.
  /// OpenCL is in the plan only because a file is for it, so a CPU device will not do.
  bool needs_opencl_gpu = false;
  std::vector<int> ranks{2};  ///< MPI's. A plan without MPI keeps this value.
  /// Nobody chose the threads, so the ranks of an MPI file with OpenMP share them out.
  bool shares_threads = false;
  /// The command that starts the ranks, in place of mpiexec. Only the user gives it: it is never
  /// read from a report, a lesson, a lab or another machine's plan.
  std::string mpi_launcher{};

  [[nodiscard]] bool uses(Backend backend) const {
    return std::ranges::count(backends, backend) > 0;
  }
  [[nodiscard]] bool uses_device() const { return std::ranges::any_of(backends, on_device); }
  [[nodiscard]] bool runs_code() const { return !code.empty() || lab; }

  friend bool operator==(const Plan&, const Plan&) = default;
};

/// One variant at one point of a plan.
struct Job {
  Input input;
  std::string level;
  Backend backend = Backend::serial;
  std::optional<int> threads = std::nullopt;  ///< As asked for; in each rank, for MPI with OpenMP.
  std::optional<Block> block =
      std::nullopt;  ///< As asked for, if the variant lets the user choose.

  Options own_options{};  ///< Those that change how this variant runs, and not the answer.
  std::string code{};     ///< At the level `code`: the name of the file.
  int attempt = 0;        ///< As the file's, like the next.
  int submission = 0;
  std::optional<int> ranks = std::nullopt;  ///< MPI alone.

  [[nodiscard]] bool runs(const CodeFile& file) const {
    return file.name == code && file.attempt == attempt && file.submission == submission;
  }

  [[nodiscard]] Options all_options() const {
    Options all = input.options;
    all.insert(own_options.begin(), own_options.end());
    return all;
  }

  std::strong_ordering operator<=>(const Job&) const = default;
};

/// Why the plan's device for this back end cannot run anything, if it cannot.
std::optional<std::string> obstacle_to(Backend backend, const Plan& plan, const Machine& machine);

/// The options that have one value throughout the plan.
Options fixed_options(const Plan& plan);

/// The plan that holds just this job.
Plan narrowed(Plan plan, const Job& job);

/// A job's unique, stable name: "prime-count/cuda/textbook/size:10000000/block:256".
std::string job_name(const std::string& workload, const Job& job);

/// The plan's jobs in running order, those on one input together.
/// Throws InputError if there are none, or more than Plan::most_results.
std::vector<Job> jobs_of(const Workload& workload, const Plan& plan);

}  // namespace speedlab
