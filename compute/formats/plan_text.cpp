#include "compute/formats/plan_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include <charconv>
#include <cmath>
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/formats/typed_number.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

/// Parses a field, if it was typed, and puts its name before any error.
template <class Value, class Parse>
void parse_field(std::string_view name, const std::optional<std::string>& typed, Value& value,
                 const Parse& parse) {
  try {
    if (typed) value = parse(*typed);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  }
}

std::vector<std::string> parse_levels(std::string_view typed, const Workload& workload,
                                      bool has_code) {
  std::vector<std::string> known = ids_of(workload.levels);
  if (has_code) known.emplace_back(code_level);
  known.emplace_back("all");
  std::vector<std::string> chosen = parse_choices(typed, known, "level");
  if (chosen.back() != "all") return chosen;
  std::vector<std::string> levels;
  for (const Level& level : workload.levels) {
    if (!level.mistake || std::ranges::count(chosen, level.id) > 0) levels.push_back(level.id);
  }
  return levels;
}

Plan default_plan(const Workload& workload, const CpuInfo& cpu) {
  Plan plan;
  plan.workload = workload.id;
  for (const OptionSpec& option : workload.options) plan.options[option.id] = {option.initial};
  plan.sizes = {workload.size.initial};
  plan.threads = {std::min(cpu.allowed_cores, Plan::most_threads)};
  plan.blocks = {Block{}};
  plan.backends = built_in_backends();
  plan.levels = {textbook_level};
  return plan;
}

/// Nothing for a whole number, a list, or anything else.
std::optional<double> parse_real(std::string_view typed) {
  const std::string plain = plain_text(typed);
  double real = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), real);
  const bool is_number = error == std::errc{} && *end == '\0' && std::isfinite(real);
  return is_number && real != std::floor(real) ? std::optional(real) : std::nullopt;
}

void require_fitting_inputs(const Workload& workload, const std::vector<Job>& jobs) {
  for (const Job& job : jobs) {
    if (const Parameter* misfit = workload.misfit(job.input))
      throw InputError("Size: " + misfit->misfit_sentence());
  }
}

/// Adds the files of the plan's back ends.
void add_code(const std::vector<CodeFile>& files, Plan& plan) {
  std::size_t bytes = 0;
  for (const CodeFile& file : files) {
    if (file.attempt > 0 || !admits(plan.backends, file.backend)) continue;
    if (file.backend == Backend::opencl && !plan.uses(file.backend)) plan.needs_opencl_gpu = true;
    if (!plan.uses(file.backend)) plan.backends.push_back(file.backend);
    const auto is_namesake = [&](const CodeFile& other) {
      return other.name == file.name && other.submission == file.submission;
    };
    if (std::ranges::any_of(plan.code, is_namesake)) {
      throw InputError(fmt::format("Code: two files are named {}.", in_quotes(file.name)));
    }
    plan.code.push_back(file);
    bytes += file.bytes();
    if (plan.code.size() > Plan::most_files || bytes > Plan::most_code_mib << 20) {
      throw InputError(
          fmt::format("Code: a run takes {} files and {} MiB at most. For a class's, use mark.",
                      Plan::most_files, Plan::most_code_mib));
    }
  }
  std::erase(plan.levels, code_level);
  if (!plan.code.empty()) plan.levels.emplace_back(code_level);
}

constexpr std::string_view every_core = "all";

std::vector<int> parse_counts(std::string_view typed, int most) {
  std::vector<int> counts;
  for (const std::int64_t count : parse_integers(typed, {1, most, Commas::separate}))
    counts.push_back(static_cast<int>(count));
  return counts;
}

/// With the word "all" for `all`, the list is sorted.
std::vector<int> parse_counts(std::string_view typed, int most, int all) {
  const std::size_t at = plain_text(typed).find(every_core);
  if (at == std::string::npos) return parse_counts(typed, most);
  std::vector<int> counts =
      parse_counts(plain_text(typed).replace(at, every_core.size(), std::to_string(all)), most);
  std::ranges::sort(counts);
  return counts;
}

/// Where no back end is named, ranks or a level that only MPI has bring MPI in.
bool implies_mpi(const PlanText& text, const Workload& workload, const Plan& plan) {
  if (text.backends || !text.code.empty()) return false;
  if (text.ranks) return true;
  if (plain_text(text.levels.value_or("")).ends_with("all")) return false;
  return std::ranges::any_of(
      plan.levels, [&](const std::string& level) { return is_mpi_level(workload, level); });
}

/// Its fields are checked in any plan, and kept only by one that uses MPI.
void add_mpi_fields(const PlanText& text, const CpuInfo& cpu, Plan& plan) {
  std::vector<int> ranks{default_ranks(cpu)};
  parse_field("Ranks", text.ranks, ranks,
              [&](const auto& typed) { return parse_ranks(typed, cpu); });
  if (!plan.uses(Backend::mpi)) return;
  plan.ranks = ranks;
  plan.shares_threads = !text.threads || plain_text(*text.threads) == every_core;
  plan.mpi_launcher = text.mpi_launcher.value_or("");
}

template <class Values, class Spell>
std::string typed_list(const Values& values, const Spell& spell) {
  std::string text;
  for (const auto& value : values)
    text += fmt::format("{}{}", text.empty() ? "" : ", ", spell(value));
  return text;
}

}  // namespace

std::vector<Index> parse_sizes(std::string_view typed, const Workload& workload, Commas commas,
                               Doubts doubts) {
  return parse_integers(
      typed, {1, workload.size.largest, commas, workload.size.shape == Shape::square}, doubts);
}

std::vector<int> parse_threads(std::string_view typed) {
  return parse_counts(typed, Plan::most_threads);
}

std::vector<int> parse_threads(std::string_view typed, const CpuInfo& cpu) {
  return parse_counts(typed, Plan::most_threads, std::min(cpu.allowed_cores, Plan::most_threads));
}

bool is_mpi_level(const Workload& workload, std::string_view level) {
  return workload.find_variant(level, Backend::mpi) != nullptr &&
         std::ranges::count(workload.variants, level, &Variant::level) == 1;
}

int default_ranks(const CpuInfo& cpu) {
  return std::clamp(std::min(cpu.physical_cores, cpu.allowed_cores), 2, Plan::most_ranks);
}

std::vector<int> parse_ranks(std::string_view typed, const CpuInfo& cpu) {
  return parse_counts(typed, Plan::most_ranks, default_ranks(cpu));
}

std::vector<std::string> parse_option_values(std::string_view typed, const OptionSpec& option,
                                             Doubts doubts) {
  if (!option.choices.empty()) return parse_choices(typed, option.choices, "value");
  if (const auto real = option.kind == OptionSpec::Kind::real ? parse_real(typed) : std::nullopt)
    return {fmt::format("{}", *real)};
  std::vector<std::string> values;
  for (const std::int64_t value :
       parse_integers(typed, {option.bounds.first, option.bounds.second}, doubts)) {
    values.push_back(std::to_string(value));
  }
  return values;
}

std::vector<Backend> parse_backends(std::string_view typed) {
  if (plain_text(typed) == "all") return built_in_backends();
  std::vector<std::string> known;
  known.reserve(all_backends.size());
  for (const Backend backend : all_backends) known.emplace_back(id_of(backend));
  std::vector<Backend> backends;
  for (const std::string& id : parse_choices(typed, known, "back end")) {
    backends.push_back(all_backends.at(parse_choice(id, known, "back end")));
  }
  return backends;
}

std::optional<int> parse_runs(std::string_view typed) {
  const std::string plain = plain_text(typed);
  if (plain == "auto" || plain == "automatic") return std::nullopt;
  return static_cast<int>(parse_integer(typed, 1, Plan::most_runs));
}

const Workload& find_workload(const Catalog& catalog, std::string_view typed) {
  return catalog[parse_choice(typed, ids_of(catalog), "workload")];
}

Workload workload_of(const Plan& plan, const Catalog& catalog) {
  return plan.lab ? describe_lab(*plan.lab).workload : find_workload(catalog, plan.workload);
}

Plan parse_plan(const PlanText& text, const Catalog& catalog, const CpuInfo& cpu, Doubts doubts) {
  const Workload workload =
      text.lab ? describe_lab(*text.lab).workload : find_workload(catalog, text.workload);
  Plan plan = default_plan(workload, cpu);
  plan.lab = text.lab;
  plan.image = text.image;
  if (plan.image && !workload.takes_image)
    throw InputError(fmt::format("Image: {} takes none.", workload.id));
  std::optional<std::string> sizes = text.sizes;
  for (const auto& [name, values] : text.options) {
    if (text.lab && workload.find_option(name) == nullptr &&
        choice_id(name) == choice_id(workload.size.name)) {
      sizes = values;
      continue;
    }
    const OptionSpec& option =
        workload.options[parse_choice(name, ids_of(workload.options), workload.id + " option")];
    parse_field(option.title, values, plan.options[option.id],
                [&](const auto& typed) { return parse_option_values(typed, option, doubts); });
  }
  parse_field("Size", sizes, plan.sizes, [&](const auto& typed) {
    return parse_sizes(typed, workload, Commas::may_be_both, doubts);
  });
  parse_field("Threads", text.threads, plan.threads,
              [&](const auto& typed) { return parse_threads(typed, cpu); });
  parse_field("Block", text.blocks, plan.blocks,
              [&](const auto& typed) { return parse_blocks(typed, doubts); });
  parse_field("Back end", text.backends, plan.backends, parse_backends);
  parse_field("Level", text.levels, plan.levels,
              [&](const auto& typed) { return parse_levels(typed, workload, !text.code.empty()); });
  parse_field("Runs", text.runs, plan.runs, parse_runs);
  parse_field("Time limit", text.time_limit, plan.time_limit, parse_seconds);
  const auto parse_index = [](const auto& typed) {
    return static_cast<int>(parse_integer(typed, 0, 255));
  };
  parse_field("GPU", text.gpu, plan.gpu, parse_index);
  parse_field("Device", text.device, plan.device, parse_index);
  if (implies_mpi(text, workload, plan)) plan.backends.push_back(Backend::mpi);
  add_code(text.code, plan);
  add_mpi_fields(text, cpu, plan);
  if (plan.lab && plan.lab->is_students_copy && plan.code.empty())
    throw InputError("This copy of the lab has no code of its own to run. Choose your file.");
  const std::vector<Job> jobs = jobs_of(workload, plan);  // Refuses too few results, or too many.
  if (plan.lab) require_fitting_inputs(workload, jobs);
  return plan;
}

PlanText text_of(const Plan& plan) {
  PlanText text;
  text.workload = plan.workload;
  for (const auto& [name, values] : plan.options) {
    text.options[name] = typed_list(values, std::identity());
  }
  text.sizes = typed_list(plan.sizes, std::identity());
  text.threads =
      plan.shares_threads ? std::string(every_core) : typed_list(plan.threads, std::identity());
  if (plan.uses(Backend::mpi)) text.ranks = typed_list(plan.ranks, std::identity());
  text.blocks = typed_list(plan.blocks, [](const Block& block) { return block.text(); });
  // Naming OpenCL would ask for a CPU device too. Where only a file brought it in, that does again.
  std::vector<Backend> named = plan.backends;
  std::erase(named, Backend::opencl);
  if (!plan.needs_opencl_gpu || !admits(named, Backend::opencl)) named = plan.backends;
  text.backends = typed_list(named, [](Backend backend) { return id_of(backend); });
  std::vector<std::string> levels = plan.levels;
  std::erase(levels, code_level);
  text.levels = levels.empty() ? textbook_level : typed_list(levels, std::identity());
  text.runs = plan.runs ? std::to_string(*plan.runs) : "automatic";
  text.time_limit = fmt::format("{}", plan.time_limit.count());
  text.gpu = std::to_string(plan.gpu);
  text.device = std::to_string(plan.device);
  text.image = plan.image;
  return text;
}

void require_memory(const Workload& workload, Index size, const Machine& machine,
                    const Options& options) {
  const Index needed = workload.memory(size, options);
  if (needed < Index{1} << 20) return;  // Not worth asking the system.
  const FreeMemory free = free_memory_of(machine);
  if (needed <= free.bytes) return;
  throw InputError(fmt::format("Size {} needs {} of memory, but only {} is free {}.",
                               group_digits(size), format_bytes(needed), format_bytes(free.bytes),
                               free.limited_by));
}

}  // namespace speedlab
