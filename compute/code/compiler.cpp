#include "compute/code/compiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/call_source.hpp"
#include "compute/code/diagnostics.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {

namespace {

constexpr Seconds compile_limit{120};

std::string first_complaint(const std::string& log) {
  for (const Diagnostic& diagnostic : read_compiler_output(log).diagnostics) {
    if (diagnostic.severity == Severity::error) return diagnostic.message;
  }
  return one_line(fmt::format("{:.300}", log));
}

std::string why_it_failed(const Workload* workload, const CodeFile& file, bool fills,
                          const CompilerWords& words, const std::string& log) {
  const auto errors = std::ranges::count(words.diagnostics, Severity::error, &Diagnostic::severity);
  const auto first = std::ranges::find(words.diagnostics, Severity::error, &Diagnostic::severity);
  if (errors > 0 && !on_device(file.backend) &&
      without_comments(file.source).find("__global__") != std::string::npos) {
    return "It holds a CUDA kernel, so its name must end in .cu.";
  }
  if (errors > 0 && first->message.starts_with("undefined reference")) {
    return fmt::format(
        "It does not link: {}. Only one source file is compiled, so #include any other in it. "
        "A library takes a compiler flag, such as -ltbb.",
        first->message);
  }
  if (errors > 0 && first->line > 0) {
    return fmt::format("It does not compile. Line {}{}: {}{}", first->line,
                       first->header.empty() ? "" : " of " + first->header, first->message,
                       errors > 1 ? fmt::format(" (and {} more)", errors - 1) : "");
  }
  if (!words.call_does_not_fit || workload == nullptr)
    return "It does not compile: " + first_complaint(log);
  const bool has_one = names_function(file.source, "solve");
  return fmt::format("{} Write: {}{}",
                     has_one ? "Its solve cannot be called with this problem's arguments."
                             : "It has no function solve.",
                     solve_declaration(*workload, file.backend),
                     fills ? ", and give fill the same parameters without const" : "");
}

bool mentions_streams(const CodeFile& file) {
  const std::string all = whole_code(file) + fmt::format("{}", fmt::join(file.flags, " "));
  return all.find("Stream") != std::string::npos || all.find("_STREAM") != std::string::npos ||
         all.find("per-thread") != std::string::npos;
}

}  // namespace

Compiler::Compiler(const Sandbox& sandbox, Machine machine, int gpu,
                   const std::filesystem::path& cache)
    : sandbox_(sandbox), machine_(std::move(machine)), gpu_(gpu), cache_(cache) {}

BuildCache::Entry Compiler::build(const Toolchain& toolchain, const Recipe& recipe,
                                  const std::filesystem::path& worker,
                                  const std::stop_token& cancel) const {
  // -march=native means something else on each of the machines that share a home folder.
  std::string key = fmt::format("{}\n{} {}\n{}\n", toolchain.identity, machine_.cpu.name,
                                machine_.cpu.vector_units, worker.string());
  for (const Words& command : recipe.commands)
    key += fmt::format("{}\n\n", fmt::join(command, "\n"));
  for (const auto& [path, text] : recipe.files)
    key += fmt::format("{} {}\n{}", path, text.size(), text);

  return cache_.get(key, [&](const std::filesystem::path& folder) {
    for (const auto& [path, text] : recipe.files) {
      std::filesystem::create_directories((folder / path).parent_path());
      if (!(std::ofstream(folder / path, std::ios::binary) << text << std::flush)) {
        throw Unavailable("Cannot write to " + folder.string() + ".");
      }
    }
    if (!worker.empty()) std::filesystem::copy_file(worker, folder / Recipe::worker_object);
    std::string log;
    for (const Words& command : recipe.commands) {
      Confinement compiling{.words = command,
                            .folder = folder,
                            .memory = Index{3} << 30,
                            .file_bytes = Index{256} << 20,
                            .cpu_seconds = 2 * static_cast<int>(compile_limit.count())};
      compiling.words.insert(compiling.words.begin(), toolchain.compiler);
      const Finished finished =
          run_to_end(sandbox_.confine(compiling, {toolchain.folders, true}), compile_limit, cancel);
      log += finished.timed_out
                 ? "error: the compiler took over " + format_round_duration(compile_limit)
                 : finished.output;
      if (finished.succeeded) continue;
      std::filesystem::remove(folder / BuildCache::product);
      break;
    }
    return log;
  });
}

std::vector<Toolchain> Compiler::toolchains_for(Worker worker) const {
  if (worker == Worker::archer) return {find_archer_toolchain()};
  if (worker != Worker::gpu) return {find_host_toolchain()};
  const GpuInfo* gpu = machine_.cuda.find(gpu_);
  if (gpu == nullptr) throw Unavailable(machine_.cuda.obstacle);
  return find_cuda_toolchains(machine_.cuda, *gpu);
}

const Compiler::Proven& Compiler::proven(Worker worker, const std::stop_token& cancel) {
  constexpr std::array sources{"cpu_worker.cpp", "gpu_worker.cu", "emulating_worker.cpp",
                               "cpu_worker.cpp"};
  const std::scoped_lock lock(mutex_);
  if (proven_.contains(worker)) return proven_.at(worker);
  const std::string source =
      std::string("compute/code/worker/") + sources.at(static_cast<std::size_t>(worker));
  std::string first_failure;
  for (const Toolchain& toolchain : toolchains_for(worker)) {
    const BuildCache::Entry entry = build(toolchain, worker_recipe(toolchain, source), {}, cancel);
    if (!entry.product.empty()) return proven_[worker] = {toolchain, entry.product};
    if (first_failure.empty()) {
      first_failure =
          fmt::format("{} does not work here: {}", toolchain.title, first_complaint(entry.log));
    }
  }
  throw Unavailable(first_failure +
                    (worker == Worker::gpu
                         ? ". Every toolkit accepts g++-12: sudo apt-get install g++-12"
                         : ". On Debian and Ubuntu: sudo apt-get install g++"));
}

Program Compiler::compile(const Workload* workload, const CodeFile& file, Purpose purpose,
                          const std::stop_token& cancel) {
  Worker kind = on_device(file.backend) ? Worker::gpu : Worker::cpu;
  if (purpose == Purpose::emulating) kind = Worker::emulating;
  if (purpose == Purpose::finding_races) kind = Worker::archer;
  const auto& [toolchain, worker] = proven(kind, cancel);
  const bool fills = purpose == Purpose::timing_with_fill;
  const Recipe recipe =
      program_recipe(toolchain, purpose, file, call_source(workload, file, fills));
  const BuildCache::Entry entry = build(toolchain, recipe, worker, cancel);

  const CompilerWords words = read_compiler_output(entry.log);
  return {.file = entry.product,
          .failure =
              entry.product.empty() ? why_it_failed(workload, file, fills, words, entry.log) : "",
          .diagnostics = words.diagnostics,
          .build = fmt::format("{} {}", toolchain.title, fmt::join(recipe.shown, " ")),
          .was_cached = entry.was_cached,
          .has_streams = mentions_streams(file),
          .toolchain = toolchain,
          .purpose = purpose};
}

}  // namespace speedlab
