#include "compute/code/compiler.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "compute/base/embedded_file.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/call_source.hpp"
#include "compute/code/diagnostics.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {

EmbeddedFiles worker_files();

namespace {

constexpr Seconds compile_limit{120};
constexpr const char* worker_object = "worker.o";

std::vector<std::string>& operator+=(std::vector<std::string>& words,
                                     const std::vector<std::string>& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// Those of the built-in plain files; see cmake/Workloads.cmake.
std::vector<std::string> timing_flags(const Toolchain& toolchain, Language language) {
  const std::string standard = toolchain.knows_cpp20 ? "++20" : "++17";
  if (language == Language::cuda)
    return {"-O3", "-std=c" + standard, toolchain.choice.back(), "-Xcompiler=-fwrapv,-fopenmp"};
  return {"-O3", language == Language::c ? "-std=gnu17" : "-std=gnu" + standard, "-fopenmp",
          "-fwrapv", "-falign-loops=64"};
}

/// These change no instruction. Fixed addresses and line tables lead from a crash to its line.
/// With DWARF 5, addr2line 2.40 names the including file for the first function of an included one.
std::vector<std::string> build_arguments(const Toolchain& toolchain, Language language,
                                         const CallSource& source) {
  std::vector<std::string> words = timing_flags(toolchain, language);
  if (language == Language::cuda) {
    words += {toolchain.choice[0],
              toolchain.choice[1],
              "-lineinfo",
              "-Wno-deprecated-gpu-targets",
              "-Xcompiler=-gdwarf-4,-g1,-no-pie",
              "-Xlinker=--wrap=main",
              source.main};
  } else {
    words += {"-gdwarf-4",
              "-g1",
              "-no-pie",
              "-Wall",
              "-fdiagnostics-color=never",
              "-Wl,--wrap=main,--wrap=GOMP_parallel,--wrap=GOMP_barrier,--wrap=GOMP_loop_end",
              "-x",
              language == Language::c ? "c" : "c++",
              source.main,
              "-x",
              "none"};
  }
  return words += {worker_object, "-I.", "-o", BuildCache::product};
}

std::map<std::string, std::string> worker_sources() {
  std::map<std::string, std::string> files;
  for (const EmbeddedFile& file : worker_files()) files.emplace(file.path, file.text);
  return files;
}

std::string first_complaint(const std::string& log) {
  for (const Diagnostic& diagnostic : read_compiler_output(log).diagnostics) {
    if (diagnostic.severity == Severity::error) return diagnostic.message;
  }
  return one_line(fmt::format("{:.300}", log));
}

std::string why_it_failed(const Workload& workload, const CodeFile& file, bool fills,
                          const CompilerWords& words, const std::string& log) {
  const auto errors = std::ranges::count(words.diagnostics, Severity::error, &Diagnostic::severity);
  const auto first = std::ranges::find(words.diagnostics, Severity::error, &Diagnostic::severity);
  if (errors > 0 && first->message.starts_with("undefined reference")) {
    return fmt::format(
        "It does not link: {}. Only one source file is compiled, so #include any other in it.",
        first->message);
  }
  if (errors > 0 && first->line > 0) {
    return fmt::format("It does not compile. Line {}{}: {}{}", first->line,
                       first->header.empty() ? "" : " of " + first->header, first->message,
                       errors > 1 ? fmt::format(" (and {} more)", errors - 1) : "");
  }
  if (!words.call_does_not_fit) return "It does not compile: " + first_complaint(log);
  const bool has_one = names_function(file.source, "solve");
  return fmt::format("{} Write: {}{}",
                     has_one ? "Its solve cannot be called with this problem's arguments."
                             : "It has no function solve.",
                     solve_declaration(workload, file.backend),
                     fills ? ", and give fill the same parameters without const" : "");
}

bool mentions_streams(const CodeFile& file) {
  std::string all = without_comments(file.source);
  for (const auto& [path, text] : file.headers) all += without_comments(text);
  all += fmt::format("{}", fmt::join(file.flags, " "));
  return all.find("Stream") != std::string::npos || all.find("_STREAM") != std::string::npos ||
         all.find("per-thread") != std::string::npos;
}

}  // namespace

Compiler::Compiler(const Sandbox& sandbox, Machine machine, int gpu,
                   const std::filesystem::path& cache)
    : sandbox_(sandbox), machine_(std::move(machine)), gpu_(gpu), cache_(cache) {}

BuildCache::Entry Compiler::build(const Toolchain& toolchain,
                                  const std::vector<std::string>& arguments,
                                  const std::map<std::string, std::string>& files,
                                  const std::filesystem::path& worker,
                                  const std::stop_token& cancel) const {
  // -march=native means something else on each of the machines that share a home folder.
  std::string key =
      fmt::format("{}\n{} {}\n{}\n{}\n", toolchain.identity, machine_.cpu.name,
                  machine_.cpu.vector_units, fmt::join(arguments, "\n"), worker.string());
  for (const auto& [path, text] : files) key += fmt::format("{} {}\n{}", path, text.size(), text);

  return cache_.get(key, [&](const std::filesystem::path& folder) {
    for (const auto& [path, text] : files) {
      std::filesystem::create_directories((folder / path).parent_path());
      if (!(std::ofstream(folder / path, std::ios::binary) << text << std::flush)) {
        throw Unavailable("Cannot write to " + folder.string() + ".");
      }
    }
    if (!worker.empty()) std::filesystem::copy_file(worker, folder / worker_object);
    Confinement compiling{.words = {toolchain.compiler},
                          .folder = folder,
                          .memory = Index{3} << 30,
                          .file_bytes = Index{256} << 20,
                          .cpu_seconds = 2 * static_cast<int>(compile_limit.count())};
    compiling.words += arguments;
    const Finished finished =
        run_to_end(sandbox_.confine(compiling, {toolchain.folders, true}), compile_limit, cancel);
    if (!finished.succeeded) std::filesystem::remove(folder / BuildCache::product);
    if (!finished.timed_out) return finished.output;
    return "error: the compiler took over " + format_round_duration(compile_limit);
  });
}

const Compiler::Proven& Compiler::proven(bool cuda, const std::stop_token& cancel) {
  const std::scoped_lock lock(mutex_);
  std::optional<Proven>& known = cuda ? cuda_ : host_;
  if (known) return *known;
  const GpuInfo* gpu = machine_.cuda.find(gpu_);
  if (cuda && gpu == nullptr) throw Unavailable(machine_.cuda.obstacle);

  std::string first_failure;
  for (const Toolchain& toolchain :
       cuda ? find_cuda_toolchains(machine_.cuda, *gpu) : std::vector{find_host_toolchain()}) {
    std::vector<std::string> arguments{"-O2", "-std=c++17", "-I.", "-c", "-o", BuildCache::product};
    arguments += toolchain.choice;
    arguments += cuda ? std::vector<std::string>{"compute/code/worker/gpu_worker.cu"}
                      : std::vector<std::string>{"-fopenmp", "compute/code/worker/cpu_worker.cpp"};
    const BuildCache::Entry entry = build(toolchain, arguments, worker_sources(), {}, cancel);
    if (!entry.product.empty()) return known.emplace(Proven{toolchain, entry.product});
    if (first_failure.empty()) {
      first_failure =
          fmt::format("{} does not work here: {}", toolchain.title, first_complaint(entry.log));
    }
  }
  throw Unavailable(first_failure +
                    (cuda ? ". Every toolkit accepts g++-12: sudo apt-get install g++-12"
                          : ". On Debian and Ubuntu: sudo apt-get install g++"));
}

Program Compiler::compile(const Workload& workload, const CodeFile& file, bool fills,
                          const std::stop_token& cancel) {
  const Language language = language_of(file.name).value();
  const auto& [toolchain, worker] = proven(language == Language::cuda, cancel);
  CallSource source = call_source(workload, file, fills);
  source.files.insert(worker_sources().extract("compute/code/worker/call.hpp"));
  std::vector<std::string> arguments = build_arguments(toolchain, language, source);
  const BuildCache::Entry entry =
      build(toolchain, arguments += file.flags, source.files, worker, cancel);

  const CompilerWords words = read_compiler_output(entry.log);
  std::vector<std::string> shown = timing_flags(toolchain, language);
  return {.file = entry.product,
          .failure =
              entry.product.empty() ? why_it_failed(workload, file, fills, words, entry.log) : "",
          .diagnostics = words.diagnostics,
          .build = fmt::format("{} {}", toolchain.title, fmt::join(shown += file.flags, " ")),
          .was_cached = entry.was_cached,
          .has_streams = mentions_streams(file),
          .toolchain = toolchain};
}

}  // namespace speedlab
