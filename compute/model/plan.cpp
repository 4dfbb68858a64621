#include "compute/model/plan.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

using Owner = decltype(OptionSpec::owner);

bool belongs_to(const Workload& workload, const std::string& option, const Owner& owner) {
  const OptionSpec* spec = workload.find_option(option);
  return spec != nullptr && spec->owner == owner;
}

/// Of one variant's own options or, without an owner, of the input's.
std::vector<Options> option_combinations(const Workload& workload, const Plan& plan,
                                         const Owner& owner) {
  std::vector<Options> combinations(1);
  for (const auto& [name, values] : plan.options) {
    if (!belongs_to(workload, name, owner)) continue;
    std::vector<Options> longer;
    for (const Options& combination : combinations) {
      for (const std::string& value : values) longer.emplace_back(combination)[name] = value;
    }
    combinations = std::move(longer);
  }
  return combinations;
}

void add_mpi_jobs(const Plan& plan, const Variant& variant, Job job, std::vector<Job>& jobs) {
  for (const int ranks : plan.ranks) {
    job.ranks = ranks;
    if (!variant.is_hybrid) {
      jobs.push_back(job);
      continue;
    }
    for (const int threads : plan.threads)
      jobs.emplace_back(job).threads = plan.shares_threads ? std::max(1, threads / ranks) : threads;
  }
}

void add_jobs(const Plan& plan, const Variant& variant, Job job, std::vector<Job>& jobs) {
  job.level = variant.level;
  job.backend = variant.backend;
  if (has_ranks(variant.backend)) {
    add_mpi_jobs(plan, variant, job, jobs);
  } else if (is_threaded(variant.backend)) {
    for (const int threads : plan.threads) jobs.emplace_back(job).threads = threads;
  } else if (axis_of(variant.backend) == Axis::block && variant.block_choice == BlockChoice::user) {
    for (const Block& block : plan.blocks) jobs.emplace_back(job).block = block;
  } else {
    jobs.push_back(job);
  }
}

/// The jobs that every input gets, still without that input.
std::vector<Job> jobs_for_one_input(const Workload& workload, const Plan& plan) {
  std::vector<Job> jobs;
  for (const std::string& level : plan.levels) {
    if (level == code_level) continue;
    for (const Backend backend : plan.backends) {
      const Variant* variant = workload.find_variant(level, backend);
      if (variant == nullptr) continue;
      for (const Options& own : option_combinations(workload, plan, {{level, backend}})) {
        add_jobs(plan, *variant, {.input = {}, .level = {}, .own_options = own}, jobs);
      }
    }
  }
  for (const CodeFile& file : plan.code) {
    if (file.attempt > 0) continue;
    const BlockChoice choice = file.takes_block ? BlockChoice::user : BlockChoice::own;
    add_jobs(plan, {code_level, file.backend, {}, choice, file.is_hybrid},
             {.input = {}, .level = {}, .code = file.name, .submission = file.submission}, jobs);
  }
  return jobs;
}

void require_allowed_count(const Workload& workload, const Plan& plan, std::size_t jobs_per_input) {
  // In floating point, since the product of several long lists can overflow.
  double count = static_cast<double>(jobs_per_input) * static_cast<double>(plan.sizes.size());
  for (const auto& [name, values] : plan.options) {
    if (belongs_to(workload, name, std::nullopt)) count *= static_cast<double>(values.size());
  }
  if (count == 0) {
    throw InputError("Nothing to run: none of the chosen levels exists on the chosen back ends.");
  }
  if (count > Plan::most_results) {
    throw InputError(fmt::format("This plan has {} results, and the limit is {}. Shorten a list.",
                                 group_digits(fmt::format("{:.0f}", count)),
                                 group_digits(Plan::most_results)));
  }
}

}  // namespace

std::optional<std::string> obstacle_to(Backend backend, const Plan& plan, const Machine& machine) {
  switch (backend) {
    case Backend::cuda:
      if (machine.cuda.gpus.empty()) return machine.cuda.obstacle;
      break;
    case Backend::opencl:
      if (machine.opencl.find(plan.device) == nullptr) return machine.opencl.obstacle;
      if (plan.needs_opencl_gpu && !machine.opencl.has_gpu()) return machine.opencl.obstacle;
      break;
    case Backend::mpi:
      if (!machine.mpi.obstacle.empty()) return machine.mpi.obstacle;
      if (machine.mpi.name.empty()) return "No MPI was found.";
      break;
    case Backend::serial:
    case Backend::openmp:
    case Backend::threads:
      break;
  }
  return std::nullopt;
}

Options fixed_options(const Plan& plan) {
  Options fixed;
  for (const auto& [name, values] : plan.options) {
    if (values.size() == 1) fixed[name] = values.front();
  }
  return fixed;
}

Plan narrowed(Plan plan, const Job& job) {
  plan.options.clear();
  for (const auto& [name, value] : job.all_options()) plan.options[name] = {value};
  plan.sizes = {job.input.size};
  plan.threads = {job.threads.value_or(1)};
  plan.shares_threads = false;
  plan.ranks = job.ranks ? std::vector{*job.ranks} : Plan{}.ranks;
  plan.blocks = {job.block.value_or(Block{})};
  plan.backends = {job.backend};
  plan.levels = {job.level};
  std::erase_if(plan.code, [&](const CodeFile& file) { return !job.runs(file); });
  return plan;
}

std::string job_name(const std::string& workload, const Job& job) {
  std::string name =
      fmt::format("{}/{}/{}/size:{}", workload, id_of(job.backend), job.level, job.input.size);
  if (job.ranks) name += fmt::format("/ranks:{}", *job.ranks);
  if (job.threads) name += fmt::format("/threads:{}", *job.threads);
  if (job.block) name += "/block:" + job.block->text();
  for (const auto& [option, value] : job.all_options()) {
    name += fmt::format("/{}:{}", option, value);
  }
  if (!job.code.empty()) name += "/code:" + job.code;
  if (job.submission > 0) name += fmt::format("/submission:{}", job.submission);
  if (job.attempt > 0) name += fmt::format("/attempt:{}", job.attempt);
  return name;
}

std::vector<Job> jobs_of(const Workload& workload, const Plan& plan) {
  const std::vector<Job> for_each_input = jobs_for_one_input(workload, plan);
  require_allowed_count(workload, plan, for_each_input.size());
  std::vector<Job> jobs;
  for (const Options& options : option_combinations(workload, plan, std::nullopt)) {
    for (const Index size : plan.sizes) {
      for (const Job& job : for_each_input) jobs.emplace_back(job).input = {size, options};
    }
  }
  return jobs;
}

}  // namespace speedlab
