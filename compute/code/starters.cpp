#include "compute/code/starters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/backends/cpu/plain_cpu.hpp"
#include "compute/backends/solve_arguments.hpp"
#include "compute/base/errors.hpp"
#include "compute/code/lab/examples.hpp"
#include "compute/code/lab/hand_out.hpp"
#include "compute/code/opencl/kernel_program.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/lab_folder.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/formats/typed_text.hpp"
#include "compute/platform/system.hpp"
#include "compute/workloads/sources.hpp"

namespace speedlab {

namespace {

std::string example_folder(const std::string& typed) {
  const std::vector<std::string> names = example_lab_names();
  return "resources/labs/" + names[parse_choice(typed, names, "example lab")] + "/";
}

std::string header_line(const Workload& workload) {
  const auto is_named = [](const Parameter& one) { return one.type_name.ends_with("_t"); };
  std::string lines;
  if (std::ranges::any_of(workload.parameters, is_named))
    lines = "#include <stddef.h>\n#include <stdint.h>\n\n";
  if (!workload.code_rules.header.empty())
    lines += fmt::format("#include \"{}\"\n\n", lab_header_name);
  return lines;
}

std::string cpu_outline(const Workload& workload, Backend backend) {
  return fmt::format("{}{} {{\n  // Write the answer here.\n}}\n", header_line(workload),
                     solve_declaration(workload, backend));
}

std::string mpi_outline(const Workload& workload) {
  return fmt::format(R"(// Every rank calls this, with the same numbers. Only rank 0 has the
// arrays, and the answer must end there. MPI is already started.
#include <mpi.h>

{}{} {{
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  // Deal out the input, do this rank's share, and gather the answer.
}}
)",
                     header_line(workload), solve_declaration(workload, Backend::mpi));
}

std::string cuda_outline(const Workload& workload) {
  if (workload.code_rules.has_host_pointers) {
    return fmt::format(
        R"({}// The pointers are the host's. Allocate on the GPU, copy, launch, copy back and free.
{} {{
}}
)",
        header_line(workload), solve_declaration(workload, Backend::cuda));
  }
  std::vector<std::string> names;
  std::string size = "1";
  for (const Parameter& parameter : workload.parameters) {
    if (parameter.is_private) continue;
    names.push_back(parameter.name);
    if (!parameter.is_buffer() && parameter.amount.text() == workload.size.name)
      size = parameter.name;
  }
  return fmt::format(R"({4}// The pointers are on the GPU, and Speedlab does the copies.
__global__ void kernel({0}) {{
  // Do one thread's share of the work here. Its number is
  // blockIdx.x * blockDim.x + threadIdx.x.
}}

{1} {{
  const unsigned threads = block.x * block.y;
  const unsigned blocks = ({2} + threads - 1) / threads;
  kernel<<<blocks, threads>>>({3});
}}
)",
                     parameter_list(workload), solve_declaration(workload, Backend::cuda), size,
                     fmt::join(names, ", "), header_line(workload));
}

}  // namespace

std::string starter_code(const WorkloadCode& workload, const std::string& level, Backend backend) {
  if (const auto refusal = refusal_of_kernels(workload); refusal && backend == Backend::opencl)
    throw InputError(*refusal);
  const VariantCode* code = workload.find_code(level, backend);
  if (code == nullptr) {
    throw InputError(fmt::format("{} has no level {} on {}.", workload.id, level, id_of(backend)));
  }
  if (level == tuned_level) {
    throw InputError(
        "Tuned code uses Speedlab's own helpers, so it cannot be copied. Choose another level.");
  }
  return copy_of_plain_file(code->source->text);
}

CodeFile plain_file(const WorkloadCode& workload, const std::string& level, Backend backend,
                    const Plan& plan) {
  constexpr std::string_view open_choice = "schedule(runtime)";
  std::string source = starter_code(workload, level, backend);
  const std::size_t at = source.find(open_choice);
  const auto chosen = plan.options.find("schedule");
  if (at != std::string::npos && chosen != plan.options.end() &&
      chosen->second.front() != "static") {
    const int chunk = schedule_chunk(units_of(workload, {plan.sizes.front(), fixed_options(plan)}));
    source.replace(at, open_choice.size(),
                   fmt::format("schedule({}, {})", chosen->second.front(), chunk));
  }
  return make_code_file(fmt::format("{}_{}.{}", level, id_of(backend), row_of(backend).ending),
                        source, nullptr);
}

std::string starter_code(const Lab& lab, Backend backend) {
  if (backend == Backend::opencl) throw InputError(lab_takes_no_kernel);
  const auto own = lab.texts.find(on_device(backend) ? "starter.cu" : "starter.cpp");
  if (own != lab.texts.end() &&
      (!has_ranks(backend) || own->second.find("mpi.h") != std::string::npos))
    return own->second;
  const LabDescription described = describe_lab(lab);
  if (const CodeRules& rules = described.workload.code_rules; !rules.drivers.empty())
    return fmt::format("// Write {} here, as the task declares it.\n", rules.function);
  if (has_ranks(backend)) return mpi_outline(described.workload);
  if (on_device(backend)) return cuda_outline(described.workload);
  if (described.format > 1 || lab.is_students_copy) return cpu_outline(described.workload, backend);
  if (is_serial(backend)) return lab.reference.source;
  return "// This is the serial reference. It becomes OpenMP code with its first\n"
         "// directive, such as \"#pragma omp parallel for\" above a loop.\n\n" +
         lab.reference.source;
}

std::vector<std::string> example_lab_names() {
  std::vector<std::string> names;
  for (const ExampleLab& lab : example_labs()) names.push_back(lab.name);
  return names;
}

LabData::Files files_of_example(const std::string& name) {
  const std::string prefix = example_folder(name);
  LabData::Files files;
  for (const EmbeddedFile& file : example_lab_files()) {
    if (file.path.starts_with(prefix)) files.emplace(file.path.substr(prefix.size()), file.text);
  }
  return files;
}

Lab find_lab(const std::string& typed) {
  const std::vector<std::string> names = example_lab_names();
  if (std::filesystem::exists(typed) || std::ranges::count(names, choice_id(typed)) == 0)
    return load_lab(typed);
  return lab_of_files(choice_id(typed), files_of_example(typed));
}

void write_example_lab(const std::string& name, const std::filesystem::path& folder,
                       bool with_solutions) {
  LabData::Files files = files_of_example(name);
  if (!with_solutions)
    std::erase_if(files, [](const auto& file) { return file.first.starts_with("solutions/"); });
  for (const auto& [path, text] : files) {
    if (std::filesystem::exists(folder / path)) {
      throw InputError(one_line((folder / path).string()) +
                       " is already there. Choose a new folder.");
    }
  }
  write_lab_files(files, folder);
}

}  // namespace speedlab
