// From what was typed, in the form or as flags, to a plan. All errors are InputErrors.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compute/formats/typed_list.hpp"
#include "compute/model/machine.hpp"
#include "compute/model/plan.hpp"

namespace speedlab {

/// A plan as typed. A field that is left out takes its default.
struct PlanText {
  std::string workload;
  std::map<std::string, std::string> options;
  std::optional<std::string> sizes;
  std::optional<std::string> threads;
  std::optional<std::string> blocks;
  std::optional<std::string> backends;
  std::optional<std::string> levels;
  std::optional<std::string> runs;
  std::optional<std::string> time_limit;
  std::optional<std::string> gpu;

  // What the user has chosen to run, as it was read from files.
  std::vector<CodeFile> code{};
  std::optional<Lab> lab{};  ///< In place of `workload`.
  std::optional<Picture> image{};

  std::optional<std::string> device{};  ///< OpenCL's, as `gpu` is CUDA's.
  std::optional<std::string> ranks{};
  std::optional<std::string> mpi_launcher{};
};

/// Takes an id as people type it. Its error lists the known ones.
const Workload& find_workload(const Catalog& catalog, std::string_view typed);

/// The plan's lab, or else one of the catalog.
Workload workload_of(const Plan& plan, const Catalog& catalog);

/// Errors start with the name of the field. What the machine can hold is checked apart.
Plan parse_plan(const PlanText& text, const Catalog& catalog, const CpuInfo& cpu,
                Doubts doubts = nullptr);

/// Text that parse_plan() turns into this plan again, less its code, lab and MPI launcher: what a
/// report holds of those must never run unless the user has saved it and chosen the file.
PlanText text_of(const Plan& plan);

/// One for each allowed physical core, and at least two, so that there are messages.
int default_ranks(const CpuInfo& cpu);

/// Whether the level exists on MPI alone.
bool is_mpi_level(const Workload& workload, std::string_view level);

// Single fields, so that the form can show each error beside its own.
std::vector<Index> parse_sizes(std::string_view typed, const Workload& workload, Commas commas,
                               Doubts doubts = nullptr);
std::vector<int> parse_threads(std::string_view typed);
/// It also takes "all" for the allowed cores, and then sorts the list.
std::vector<int> parse_threads(std::string_view typed, const CpuInfo& cpu);
/// It also takes "all" for default_ranks().
std::vector<int> parse_ranks(std::string_view typed, const CpuInfo& cpu);
std::vector<std::string> parse_option_values(std::string_view typed, const OptionSpec& option,
                                             Doubts doubts = nullptr);
std::vector<Backend> parse_backends(std::string_view typed);
std::optional<int> parse_runs(std::string_view typed);

/// Refuses a size that does not fit in the machine's free memory.
void require_memory(const Workload& workload, Index size, const Machine& machine,
                    const Options& options = {});

}  // namespace speedlab
