#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compute/base/errors.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/report_fields.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {
namespace {

/// The one value that a typed-list parser finds in `text`.
template <class Parse>
auto single_value(const JsonField& json, const std::string& text, const Parse& parse) {
  decltype(parse(text)) values;
  try {
    values = parse(text);
  } catch (const InputError& error) {
    json.refuse_because(error.what());
  }
  if (values.size() != 1) json.refuse("must hold one value");
  return values.front();
}

template <class Value, class Read>
void read_plan_list(const JsonField& json, std::vector<Value>& values, const Read& read) {
  json.each(Plan::most_results, [&](const JsonField& item) { values.push_back(read(item)); });
}

template <class Value>
void drop_repeats(std::vector<Value>& values) {
  std::set<Value> seen;
  std::erase_if(values, [&](const Value& value) { return !seen.insert(value).second; });
}

/// Charts may walk every combination. The bound leaves room for a plan that was pieced together.
void require_walkable(const Plan& plan) {
  constexpr double most_points = 10.0 * Plan::most_results;
  auto points = static_cast<double>(
      plan.sizes.size() * std::max({plan.threads.size(), plan.blocks.size(), plan.ranks.size()}));
  for (const auto& [name, values] : plan.options) points *= static_cast<double>(values.size());
  if (points > most_points) {
    throw InputError("Its plan has far more combinations than one run can hold.");
  }
}

}  // namespace

Backend backend_from_json(const JsonField& json) {
  return single_value(json, json.text(), parse_backends);
}

std::string level_from_json(const JsonField& json, const Workload& workload) {
  std::string level = json.text();
  if (workload.find_level(level) == nullptr) {
    json.refuse(fmt::format("is {}, which is no level of {}", in_quotes(level), workload.id));
  }
  return level;
}

std::string option_from_json(const JsonField& json, const OptionSpec& option) {
  return single_value(json, json.text(),
                      [&](const std::string& text) { return parse_option_values(text, option); });
}

Block block_from_json(const JsonField& json, const std::string& text) {
  return single_value(json, text, [](std::string_view typed) { return parse_blocks(typed); });
}

Plan plan_from_json(const JsonField& json, const Workload& workload) {
  Plan plan;
  plan.workload = workload.id;
  const JsonField options = json["options"];
  for (const OptionSpec& option : workload.options) {
    std::vector<std::string> values;
    read_plan_list(options[option.id], values,
                   [&](const JsonField& item) { return option_from_json(item, option); });
    if (!values.empty()) plan.options[option.id] = std::move(values);
  }
  read_plan_list(json["sizes"], plan.sizes, [&](const JsonField& item) {
    return item.integer<Index>(1, workload.size.largest);
  });
  read_plan_list(json["threads"], plan.threads,
                 [](const JsonField& item) { return item.integer(1, Plan::most_threads); });
  plan.ranks.clear();
  read_plan_list(json["ranks"], plan.ranks,
                 [](const JsonField& item) { return item.integer(1, Plan::most_ranks); });
  if (const JsonField shares = json["shares_threads"]) plan.shares_threads = shares.flag();
  read_plan_list(json["blocks"], plan.blocks,
                 [](const JsonField& item) { return block_from_json(item, item.text()); });
  read_plan_list(json["backends"], plan.backends, backend_from_json);
  read_plan_list(json["levels"], plan.levels,
                 [&](const JsonField& item) { return level_from_json(item, workload); });
  if (plan.ranks.empty() && !plan.uses(Backend::mpi)) plan.ranks = Plan{}.ranks;
  if (const JsonField runs = json["runs"]) plan.runs = runs.integer(1, Plan::most_runs);
  if (const JsonField limit = json["time_limit"]) plan.time_limit = Seconds(limit.number(0, 1e6));
  json["gpu"].read(plan.gpu, 0, 255);
  json["device"].read(plan.device, 0, 255);
  if (const JsonField needs = json["needs_gpu"]) plan.needs_opencl_gpu = needs.flag();
  if (const JsonField trace = json["trace"]) plan.trace = trace.flag();
  plan.image = image_from_json(json);
  plan.code = code_from_json(json);
  plan.lab = lab_from_json(json);
  return plan;
}

void cover_results(Report& report) {
  Plan& plan = report.plan;
  for (const Result& result : report.results) {
    const Job& job = result.job;
    plan.sizes.push_back(job.input.size);
    plan.levels.push_back(job.level);
    plan.backends.push_back(job.backend);
    if (job.threads && !(job.ranks && plan.shares_threads)) plan.threads.push_back(*job.threads);
    if (job.ranks) plan.ranks.push_back(*job.ranks);
    if (job.block) plan.blocks.push_back(*job.block);
    for (const auto& [name, value] : job.all_options()) plan.options[name].push_back(value);
  }
  if (plan.threads.empty()) {
    plan.threads = {std::min(report.machine.cpu.allowed_cores, Plan::most_threads)};
  }
  if (plan.blocks.empty()) plan.blocks = {Block{}};
  if (plan.ranks.empty()) plan.ranks = Plan{}.ranks;
  drop_repeats(plan.sizes);
  drop_repeats(plan.ranks);
  drop_repeats(plan.levels);
  drop_repeats(plan.backends);
  drop_repeats(plan.threads);
  drop_repeats(plan.blocks);
  for (auto& [name, values] : plan.options) drop_repeats(values);
  require_walkable(plan);
}

}  // namespace speedlab
