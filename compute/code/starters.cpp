#include "compute/code/starters.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/backends/cpu/plain_cpu.hpp"
#include "compute/backends/solve_arguments.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/code_text.hpp"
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

std::string cuda_outline(const Workload& workload) {
  std::vector<std::string> names;
  std::string size = "1";
  for (const Parameter& parameter : workload.parameters) {
    names.push_back(parameter.name);
    if (!parameter.is_buffer() && parameter.amount == Formula("n")) size = parameter.name;
  }
  return fmt::format(R"(// The pointers are on the GPU, and Speedlab does the copies.

__global__ void kernel({0}) {{
  // Do one thread's share of reference.cpp here. Its number is
  // blockIdx.x * blockDim.x + threadIdx.x.
}}

{1} {{
  const unsigned threads = block.x * block.y;
  const unsigned blocks = ({2} + threads - 1) / threads;
  kernel<<<blocks, threads>>>({3});
}}
)",
                     parameter_list(workload), solve_declaration(workload, Backend::cuda), size,
                     fmt::join(names, ", "));
}

}  // namespace

std::string starter_code(const WorkloadCode& workload, const std::string& level, Backend backend) {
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
  if (on_device(backend)) return cuda_outline(describe_lab(lab).workload);
  if (is_serial(backend)) return lab.reference.source;
  return "// This is the serial reference. It becomes OpenMP code with its first\n"
         "// directive, such as \"#pragma omp parallel for\" above a loop.\n\n" +
         lab.reference.source;
}

std::vector<std::string> example_lab_names() { return {"saxpy", "pi", "n-body"}; }

Lab find_lab(const std::string& typed) {
  const std::vector<std::string> names = example_lab_names();
  if (std::filesystem::exists(typed) || std::ranges::count(names, choice_id(typed)) == 0)
    return load_lab(typed);
  const auto text_of = [&](const char* name) {
    return std::string(find_embedded(example_lab_files(), example_folder(typed) + name)->text);
  };
  return {lab_id(typed), text_of("lab.json"),
          make_code_file("reference.cpp", text_of("reference.cpp"), nullptr)};
}

void write_example_lab(const std::string& name, const std::filesystem::path& folder,
                       bool with_solutions) {
  const std::string prefix = example_folder(name);
  std::map<std::filesystem::path, std::string_view> files;
  for (const EmbeddedFile& file : example_lab_files()) {
    if (!file.path.starts_with(prefix)) continue;
    const std::filesystem::path path = file.path.substr(prefix.size());
    if (path.has_parent_path() && !with_solutions) continue;
    if (std::filesystem::exists(folder / path)) {
      throw InputError(one_line((folder / path).string()) +
                       " is already there. Choose a new folder.");
    }
    files[folder / path] = file.text;
  }
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories(path.parent_path());
    write_file(path, text);
  }
}

}  // namespace speedlab
