#include "compute/workloads/assembly.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "compute/backends/opencl/step_writer.hpp"
#include "compute/backends/solve_arguments.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/workloads/sources.hpp"

namespace speedlab {
namespace {

/// A call through the wrong types would corrupt memory, so each function is held to the
/// declaration.
void require_declared_parameters(const Workload& workload, const CompiledFile& file, bool is_fill) {
  const PlainFunction* function = file.plain.bare;
  if (function == nullptr) return;
  const std::size_t count = workload.parameters.size();
  std::size_t most = count + (file.path.ends_with(".cu") ? 1 : 0);
  for (const OptionSpec& option : workload.options) {
    if (is_fill && !option.choices.empty() && !option.owner) ++most;
  }
  bool fits = function->count >= count && function->count <= most;
  for (std::size_t index = 0; fits && index < count; ++index) {
    const Parameter& wanted = workload.parameters[index];
    const DeclaredParameter& own = function->parameters[index];
    fits = own.type == wanted.type && own.is_pointer == wanted.is_buffer() &&
           (is_fill || own.is_const == (wanted.role == Role::in));
  }
  if (fits) return;
  throw std::logic_error(
      fmt::format("{} must take the parameters ({}).", file.path, parameter_list(workload)));
}

const CompiledFile* find_compiled(const std::vector<CompiledFile>& compiled,
                                  const std::string& name) {
  const auto found = std::ranges::find_if(
      compiled, [&](const CompiledFile& file) { return file.path.ends_with("/" + name); });
  return found == compiled.end() ? nullptr : &*found;
}

OpenClHost opencl_host_of(const CompiledFile& file, const std::string& level,
                          const WorkloadDefinition& definition) {
  if (file.write_steps != nullptr) return file.write_steps;
  const auto own = definition.opencl_hosts.find(level);
  if (own != definition.opencl_hosts.end()) return own->second;
  return level == pinned_level ? launch_solve_pinned : launch_solve;
}

VariantCode code_in(const CompiledFile& file, Variant variant, const WorkloadDefinition& definition,
                    EmbeddedFiles files) {
  VariantCode code{std::move(variant), file.on_cpu, file.on_gpu};
  code.source = find_embedded(files, file.path);
  const bool takes_block =
      code.backend == Backend::opencl
          ? code.level != tuned_level &&
                code.source->text.find("reqd_work_group_size") == std::string::npos
          : code.source->text.find("dim3 block)") != std::string::npos;
  if (axis_of(code.backend) == Axis::block && !takes_block) code.block_choice = BlockChoice::own;
  if (code.backend == Backend::opencl)
    code.write_steps = opencl_host_of(file, code.level, definition);
  code.is_hybrid =
      has_ranks(code.backend) && code.source->text.find("#pragma omp") != std::string::npos;
  if (code.level == tuned_level) return code;

  require_declared_parameters(definition.workload, file, false);
  code.plain = file.plain.bare;
  code.cost = definition.plain_cost;
  if (has_ranks(code.backend)) {
    code.is_hybrid = code.source->text.find("#pragma omp") != std::string::npos;
  } else if (!on_device(code.backend)) {
    code.prepare_cpu = plain_on_cpu(file.plain, code.backend, definition.stop_line_use);
  }
  if (definition.workload.find_level(code.level)->mistake) {
    const auto bug = definition.bugs.find(variant_file_name(code));
    if (bug == definition.bugs.end()) {
      throw std::logic_error(fmt::format("The definition must quote the bug in {}.", file.path));
    }
    code.bug = bug->second;
  }
  return code;
}

Solved solved_in(const Problem& problem) {
  const SolveArguments arguments(problem);
  const std::vector<Parameter>& parameters = problem.workload().parameters;
  Solved solved{{arguments.whole(), arguments.whole() + parameters.size()}, {}};
  for (const Problem::Buffer& buffer : problem.buffers()) {
    if (buffer.parameter->is_output()) solved.results.push_back(buffer.memory.data());
    if (buffer.parameter->role == Role::inout)
      solved.given[buffer.parameter - parameters.data()].address = buffer.start.data();
  }
  return solved;
}

}  // namespace

WorkloadCode assemble(WorkloadDefinition definition, std::string folder, EmbeddedFiles files,
                      const std::vector<CompiledFile>& compiled) {
  std::vector<VariantCode> code;
  for (const Level& level : definition.workload.levels) {
    for (const Backend backend : all_backends) {
      const Variant variant{level.id, backend};
      if (const CompiledFile* file = find_compiled(compiled, variant_file_name(variant))) {
        code.push_back(code_in(*file, variant, definition, files));
      }
    }
  }
  for (const CompiledFile& file : compiled) {
    const bool is_variant = std::ranges::any_of(
        code, [&](const VariantCode& variant) { return variant.source->path == file.path; });
    if (is_variant || file.path.find("/fill") != std::string::npos) continue;
    throw std::logic_error(fmt::format("The definition has no level for {}.", file.path));
  }

  WorkloadCode workload{std::move(definition.workload)};
  workload.set_code(std::move(code));
  workload.rules.make_judge = std::move(definition.make_judge);
  workload.make_call_judge = definition.make_call_judge;
  if (workload.make_call_judge) {
    workload.rules.make_judge = [make_call_judge =
                                     workload.make_call_judge](const Problem& problem) {
      return make_call_judge(solved_in(problem));
    };
  }
  workload.share_that_may_differ = definition.share_that_may_differ;
  workload.transposes = definition.transposes;
  workload.probes = std::move(definition.probes);
  workload.vary_options = std::move(definition.vary_options);
  workload.own_cases = std::move(definition.own_cases);
  workload.files = files;
  workload.folder = std::move(folder);
  if (definition.fill.empty()) return workload;

  const CompiledFile* fill = find_compiled(compiled, definition.fill);
  if (fill == nullptr) throw std::logic_error("There is no file " + definition.fill + ".");
  require_declared_parameters(workload, *fill, true);
  workload.rules.fill = std::bind_front(fill_inputs, fill->plain);
  workload.fill_source = find_embedded(files, fill->path);
  return workload;
}

}  // namespace speedlab
