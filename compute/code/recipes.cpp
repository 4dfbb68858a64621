#include "compute/code/recipes.hpp"

#include "compute/base/embedded_file.hpp"
#include "compute/code/build_cache.hpp"

namespace speedlab {

EmbeddedFiles worker_files();
std::string_view boost_context_library();

namespace {

constexpr std::string_view emulator_headers = "compute/code/worker/emulator/include/";

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

void add_worker_files(std::string_view beginning, Recipe& recipe) {
  for (const EmbeddedFile& file : worker_files()) {
    if (file.path.starts_with(beginning)) recipe.files.emplace(file.path, file.text);
  }
}

std::string standard_of(const Toolchain& toolchain) {
  return toolchain.major >= 10 ? "++20" : "++17";
}

/// Fixed addresses and line tables lead from a fault to its line, and change no instruction. With
/// DWARF 5, addr2line 2.40 names the including file for the first function of an included one.
Words line_flags() { return {"-gdwarf-4", "-g1", "-no-pie", "-fdiagnostics-color=never", "-I."}; }

Words linked() { return {Recipe::worker_object, "-o", BuildCache::product}; }

/// The calls that worker/openmp_calls.hpp takes over.
std::string wrapping_flag() {
  std::string flag = "-Wl,--wrap=main";
  for (const char* call :
       {"parallel", "parallel_sections", "parallel_reductions", "barrier", "loop_end",
        "sections_end", "single_copy_start", "task", "taskloop", "taskloop_ull"}) {
    flag += std::string(",--wrap=GOMP_") + call;
  }
  for (const char* schedule :
       {"dynamic", "guided", "runtime", "nonmonotonic_dynamic", "nonmonotonic_guided",
        "nonmonotonic_runtime", "maybe_nonmonotonic_runtime"}) {
    flag += std::string(",--wrap=GOMP_parallel_loop_") + schedule;
  }
  return flag;
}

void make_for_gpu(const Toolchain& toolchain, const CallSource& source, Recipe& recipe) {
  recipe.shown = {"-O3", "-std=c" + standard_of(toolchain), toolchain.choice.back(),
                  "-Xcompiler=-fwrapv,-fopenmp"};
  recipe.commands = {recipe.shown +
                     Words{toolchain.choice[0], toolchain.choice[1], "-lineinfo",
                           "-Wno-deprecated-gpu-targets", "-Xcompiler=-gdwarf-4,-g1,-no-pie",
                           "-Xlinker=--wrap=main", "-I.", source.caller} +
                     linked()};
}

/// For timing, the flags are those of the built-in plain files; see cmake/Workloads.cmake.
void make_for_cpu(const Toolchain& toolchain, Purpose purpose, bool is_c, const CallSource& source,
                  Recipe& recipe) {
  const Words language{is_c ? "-std=gnu17" : "-std=gnu" + standard_of(toolchain), "-fopenmp"};
  recipe.shown = Words{"-O3"} + language + Words{"-fwrapv", "-falign-loops=64"};
  if (purpose == Purpose::sanitizing || purpose == Purpose::finding_races) {
    // Optimised, a racy total would stay in a register, and lines would run together.
    recipe.shown = Words{"-O0"} + language +
                   Words{purpose == Purpose::sanitizing ? "-fsanitize=address,undefined"
                                                        : "-fsanitize=thread"};
    if (!source.is_whole_program) recipe.shown.emplace_back("-fwrapv");
  }
  recipe.commands = {
      recipe.shown + line_flags() +
      Words{"-Wall", wrapping_flag(), "-x", is_c ? "c" : "c++", source.caller, "-x", "none"} +
      linked()};
  if (!toolchain.archer.empty())
    recipe.commands.back().push_back("-Wl,-rpath," + toolchain.archer.parent_path().string());
}

/// It is linked apart, since the emulator answers the sanitizers' calls in their place.
void make_for_emulator(const Toolchain& toolchain, const CallSource& source, Recipe& recipe) {
  add_worker_files(emulator_headers, recipe);
  const std::string folder(emulator_headers);
  for (const char* name : {"cuda.h", "cuda_runtime_api.h", "cuda_profiler_api.h",
                           "device_functions.h", "device_launch_parameters.h", "driver_types.h",
                           "math_constants.h", "vector_functions.h", "vector_types.h"}) {
    recipe.files[folder + name];
  }
  recipe.files["libboost_context.a"] = boost_context_library();
  // A whole program gets nvcc's own default.
  recipe.shown = {"-O0", "-std=gnu" + (source.is_whole_program ? "++17" : standard_of(toolchain)),
                  "-fwrapv"};
  Words watched{"-fsanitize=thread,bounds", "-fno-builtin-memcpy", "-fno-builtin-memset"};
  if (toolchain.title.starts_with("clang")) {
    watched = watched + Words{"-fsanitize-coverage=trace-pc,no-prune", "-mllvm",
                              "-tsan-distinguish-volatile", "-mllvm",
                              "-tsan-instrument-read-before-write"};
  } else {
    watched.emplace_back("-fsanitize-coverage=trace-pc");
    if (toolchain.major >= 11) watched.emplace_back("--param=tsan-distinguish-volatile=1");
  }
  recipe.commands = {
      recipe.shown + watched + line_flags() +
          Words{"-w", "-fno-pie", "-I" + folder, "-include", folder + "cuda_runtime.h", "-c", "-x",
                "c++", source.caller, "-o", "code.o"},
      Words{"-no-pie", "-fopenmp", "-Wl,--wrap=main,--wrap=malloc,--wrap=_Znwm,--wrap=_Znam",
            "-Wl,--wrap=free,--wrap=realloc,--wrap=_ZdlPv,--wrap=_ZdlPvm,--wrap=_ZdaPv,--wrap=_"
            "ZdaPvm"} +
          linked() + Words{"code.o", "libboost_context.a"}};
}

}  // namespace

Recipe worker_recipe(const Toolchain& toolchain, const std::string& path) {
  Words words =
      Words{"-O2", "-std=c++17", "-I.", "-c", "-o", BuildCache::product} + toolchain.choice;
  if (!path.ends_with(".cu")) words.emplace_back("-fopenmp");
  Recipe recipe{{words + Words{path}}, {}};
  add_worker_files("", recipe);
  return recipe;
}

Recipe program_recipe(const Toolchain& toolchain, Purpose purpose, const CodeFile& file,
                      const CallSource& source) {
  Recipe recipe{{}, source.files};
  add_worker_files("compute/code/worker/call.hpp", recipe);
  Words own = file.flags;
  const Language language = language_of(file.name).value();
  if (purpose == Purpose::emulating) {
    make_for_emulator(toolchain, source, recipe);
    // The others are for nvcc.
    std::erase_if(own, [](const std::string& flag) {
      return !flag.starts_with("-D") && !flag.starts_with("-std=");
    });
  } else if (language == Language::cuda) {
    make_for_gpu(toolchain, source, recipe);
  } else {
    make_for_cpu(toolchain, purpose, language == Language::c, source, recipe);
  }
  recipe.commands.front() = recipe.commands.front() + own;
  recipe.shown = recipe.shown + own;
  return recipe;
}

}  // namespace speedlab
