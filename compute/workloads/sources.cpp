#include "compute/workloads/sources.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/embedded_file.hpp"
#include "compute/workloads/catalog.hpp"

namespace speedlab {
namespace {

std::string as_identifier(std::string id) {
  std::ranges::replace(id, '-', '_');
  return id;
}

std::string folder_of(const Workload& workload) {
  return "compute/workloads/" + as_identifier(workload.id) + "/";
}

/// The first kernel or device function, or else the variant's function, or else the top.
int opening_line_of(std::string_view text, const std::string& function) {
  std::size_t at = text.find("__global__");
  if (at == std::string_view::npos && !function.empty()) at = text.find(" " + function + "(");
  if (at == std::string_view::npos) return 0;
  return static_cast<int>(std::ranges::count(text.substr(0, at), '\n'));
}

/// Gives the constant `name` another value, if the program has it.
void set_constant(std::string& program, const std::string& name, const std::string& value) {
  const std::string before = " " + name + " = ";
  const std::size_t found = program.find(before, program.rfind("// The settings"));
  if (found == std::string::npos) return;
  const std::size_t begin = found + before.size();
  program.replace(begin, program.find(';', begin) - begin, value);
}

/// Replaces each of the project's own includes with the file, less its opening comment.
std::string with_includes_inlined(std::string text) {
  const std::string include = "#include \"";
  for (std::size_t at = text.find(include); at != std::string::npos; at = text.find(include)) {
    const std::size_t name = at + include.size();
    const std::size_t end = text.find('"', name);
    constexpr std::string_view guard = "#pragma once\n\n";
    const std::string_view header = find_embedded(text.substr(name, end - name))->text;
    text.replace(at, end + 2 - at, header.substr(header.find(guard) + guard.size()));
  }
  return text;
}

std::string integer_literal(const std::string& value) {
  // The least value has no literal: its minus sign would apply to a number that does not fit.
  return value == "-9223372036854775808" ? "INT64_MIN" : value;
}

/// A name for the nvcc line that a shell takes as it is.
std::string shell_safe(const std::string& name, const std::string& otherwise) {
  const bool plain = std::ranges::all_of(name, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '-' || letter == '_' || letter == '.';
  });
  return plain && !name.starts_with('-') && name.ends_with(".cu") ? name : otherwise;
}

}  // namespace

std::vector<Source> sources_of(const Workload& workload) {
  std::vector<Source> sources;
  const std::string folder = folder_of(workload);
  for (const Level& level : workload.levels) {
    for (const Backend backend : all_backends) {
      const Variant* variant = workload.find_variant(level.id, backend);
      const std::string function = fmt::format("{}_{}", as_identifier(level.id), id_of(backend));
      const EmbeddedFile* file =
          find_embedded(folder + function + (backend == Backend::cuda ? ".cu" : ".cpp"));
      if (variant == nullptr || file == nullptr) continue;
      sources.push_back({fmt::format("{}, {}", level.title, title_of(backend)), file->path,
                         file->text, variant, opening_line_of(file->text, function),
                         variant->bug.faulty});
    }
  }
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(folder) || file.path.ends_with("/standalone.cu") ||
        std::ranges::count(sources, file.path, &Source::path) > 0) {
      continue;
    }
    sources.push_back({std::string(file.path.substr(folder.size())), file.path, file.text, nullptr,
                       opening_line_of(file.text, "")});
  }
  return sources;
}

std::vector<const Variant*> variants_to_show(const Workload& workload, const Plan& plan,
                                             std::size_t most) {
  std::vector<const Variant*> planned;
  for (const std::string& level : plan.levels) {
    for (const Backend backend : plan.backends) {
      const Variant* variant = workload.find_variant(level, backend);
      if (variant == nullptr) continue;
      if (workload.find_level(level)->mistake) {
        return {workload.find_variant(textbook_level, backend), variant};
      }
      planned.push_back(variant);
    }
  }
  // The first and the last differ the most.
  if (planned.size() > most) {
    planned.erase(planned.begin() + static_cast<std::ptrdiff_t>(most) - 1, planned.end() - 1);
  }
  return planned;
}

std::string standalone_program(const Plan& plan, const std::string& file_name) {
  const Workload& workload = find_workload(plan.workload);
  const EmbeddedFile* file = find_embedded(folder_of(workload) + "standalone.cu");
  if (file == nullptr) throw InputError(workload.title + " has no standalone program.");

  std::string program = with_includes_inlined(std::string(file->text));
  const bool square = workload.size.shape == Shape::square;
  const Block block = square ? plan.blocks.front().squared() : plan.blocks.front().flattened();
  set_constant(program, "problem_size", std::to_string(std::ranges::max(plan.sizes)));
  set_constant(program, "cpu_threads", std::to_string(plan.threads.front()));
  set_constant(program, square ? "block_columns" : "block_threads", std::to_string(block.columns));
  set_constant(program, "block_rows", std::to_string(block.rows));
  for (const auto& [name, values] : plan.options) {
    const bool is_number = workload.find_option(name)->choices.empty();
    set_constant(program, "chosen_" + name,
                 is_number ? integer_literal(values.front()) : '"' + values.front() + '"');
  }

  const std::string name = shell_safe(file_name, workload.id + ".cu");
  return fmt::format(
      "// Build and run:\n//   nvcc -O3 -std=c++17 -arch=native -Xcompiler -fopenmp {0} -o {1} && "
      "./{1}\n//\n{2}",
      name, std::filesystem::path(name).stem().string(), program);
}

}  // namespace speedlab
