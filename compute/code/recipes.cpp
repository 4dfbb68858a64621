#include "compute/code/recipes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "compute/base/embedded_file.hpp"
#include "compute/code/check/open_schedules.hpp"
#include "compute/code/cuda/emulator_recipe.hpp"
#include "compute/platform/build_cache.hpp"

namespace speedlab {

namespace {

void add_worker_files(std::string_view beginning, Recipe& recipe) {
  for (const EmbeddedFile& file : worker_files()) {
    if (file.path.starts_with(beginning)) recipe.files.emplace(file.path, file.text);
  }
}

std::string standard_of(const Toolchain& toolchain) {
  return toolchain.major >= 10 ? "++20" : "++17";
}

/// Fixed addresses and line tables lead from a fault to its line, and change no instruction.
Words line_flags(const Toolchain& toolchain) {
  return {"-g1", "-fdiagnostics-color=never", "-I.",
          toolchain.is_clang ? "-fno-caret-diagnostics" : "-fno-diagnostics-show-caret",
          toolchain.is_clang ? "-Qunused-arguments" : "-pipe"};
}

Words objects_of(const Words& units) {
  Words objects;
  for (const std::string& unit : units) objects.push_back(unit + ".o");
  return objects;
}

Words linked(const CallSource& source) {
  return objects_of(source.others) +
         Words{Recipe::worker_object, "-ldl", "-o", BuildCache::product};
}

void add_wrapped(std::string& flag, const std::string& beginning, const Words& endings) {
  for (const std::string& ending : endings) flag += fmt::format(",--wrap={}{}", beginning, ending);
}

constexpr const char* openmp_calls = "compute/backends/cpu/hooks/openmp_calls.txt";
constexpr const char* std_thread_start =
    "_ZNSt6thread15_M_start_threadESt10unique_ptrINS_6_StateESt14default_deleteIS1_EEPFvvE";

/// Those of worker/thread_calls.hpp.
void add_thread_calls(std::string& flag) {
  add_wrapped(flag, "pthread_",
              {"create", "join", "mutex_lock", "mutex_unlock", "rwlock_rdlock", "rwlock_wrlock",
               "rwlock_unlock", "spin_lock", "barrier_wait", "cond_wait", "cond_timedwait",
               "cond_clockwait"});
  add_wrapped(flag, "",
              {"thrd_create", "thrd_join", "mtx_lock", "mtx_unlock", "cnd_wait", "sem_wait",
               "sched_yield", "syscall", std_thread_start, "_ZNSt6thread4joinEv",
               "_ZNSt18condition_variable4waitERSt11unique_lockISt5mutexE"});
  flag +=
      ",--wrap=_ZNSt28__atomic_futex_unsigned_base19_M_futex_wait_"
      "untilEPjjbNSt6chrono8durationIlSt5"
      "ratioILl1ELl1EEEENS2_IlS3_ILl1ELl1000000000EEEE";
}

/// The calls that a timeline's hooks take over, or else those of worker/race_worker.cpp.
std::string wrapping_flag(Purpose purpose) {
  std::string flag = "-Wl,--wrap=main,--wrap=aligned_alloc";
  if (purpose == Purpose::timing || purpose == Purpose::timing_wrapped) add_thread_calls(flag);
  if (purpose == Purpose::sampling || purpose == Purpose::following_accesses)
    add_wrapped(flag, "", {"speedlab_solve"});
  if (purpose != Purpose::finding_races) return flag + ",@" + openmp_calls;
  add_wrapped(flag, "__kmpc_",
              {"flush", "doacross_init", "doacross_post", "doacross_wait", "single", "end_single",
               "dispatch_next_4", "dispatch_next_4u", "dispatch_next_8", "dispatch_next_8u",
               "omp_task", "omp_task_alloc", "omp_task_with_deps", "omp_taskwait", "critical",
               "fork_teams", "push_num_threads"});
  for (const int bits : {8, 16, 32, 64}) {
    add_wrapped(flag, fmt::format("__tsan_atomic{}_", bits),
                {"load", "store", "compare_exchange_val", "exchange", "fetch_add", "fetch_sub",
                 "fetch_and", "fetch_or", "fetch_xor"});
  }
  add_wrapped(flag, "",
              {"__tsan_atomic_thread_fence", "omp_set_lock", "pthread_create", "thrd_create",
               std_thread_start});
  return flag;
}

/// A rank's timeline follows its calls of MPI, and not its threads.
std::string wrapping_for_ranks(Purpose purpose) {
  std::string flag = "-Wl,--wrap=main";
  if (purpose == Purpose::sanitizing) add_wrapped(flag, "", {"aligned_alloc", "speedlab_solve"});
  return flag;
}

void make_for_gpu(const Toolchain& toolchain, const CallSource& source, const Words& own,
                  Recipe& recipe) {
  recipe.shown = {"-O3", "-std=c" + (source.is_whole_program ? "++17" : standard_of(toolchain)),
                  toolchain.choice.back(), "-Xcompiler=-fwrapv,-fopenmp"};
  const auto is_cuda = [](const std::string& unit) { return unit.ends_with(".cu"); };
  if (std::ranges::any_of(source.others, is_cuda)) recipe.shown.emplace_back("-rdc=true");
  // A whole program's own build may have had any of these, and NVIDIA's sample helpers.
  constexpr std::string_view samples = "compute/code/worker/emulator/include/samples";
  if (source.is_whole_program) add_worker_files(samples, recipe);
  const Words lenient = source.is_whole_program
                            ? Words{"--extended-lambda", "--expt-relaxed-constexpr",
                                    fmt::format("-Xcompiler=-idirafter{}", samples)}
                            : Words{};
  const Words common =
      recipe.shown + lenient +
      Words{
          toolchain.choice[0],           toolchain.choice[1],      "-lineinfo", "--resource-usage",
          "-Wno-deprecated-gpu-targets", "-Xcompiler=-g1,-no-pie", "-I."};
  for (const std::string& unit : source.others)
    recipe.commands.push_back(common + listing_inputs(unit) + Words{"-c", unit, "-o", unit + ".o"} +
                              own);
  // A whole program never runs on the GPU, and may need libraries that nobody has named.
  const Words output =
      source.is_whole_program
          ? Words{"-c", "-o", BuildCache::product}
          : linked(source) + Words{
                                 "-Xlinker=--wrap=main,--wrap=cudaStreamCreateWithFlags,"
                                 "--wrap=cudaStreamCreateWithPriority"};
  recipe.commands.push_back(common + listing_inputs(source.caller) + Words{source.caller} + output +
                            own);
  recipe.shown = recipe.shown + own;
}

/// Archer hears of the end of a task group only after its reductions have been combined.
constexpr std::string_view unwatched_functions = "fun:.red_comb.*\nfun:.red_init.*\n";

/// A call that is a function's last must leave a frame, or its samples would have no line.
Words flags_for_sampling(const Toolchain& toolchain) {
  return Words{"-falign-loops=64", "-fno-optimize-sibling-calls"} +
         (toolchain.is_clang ? Words{"-Rpass=loop-vectorize", "-Rpass-missed=loop-vectorize",
                                     "-Rpass-analysis=loop-vectorize"}
                             : Words{"-fopt-info-vec-missed", "-fopt-info-loop-optimized"});
}

/// Each access in the source stays one place in the code, with the stride that its loop gives it.
Words flags_for_following(const Toolchain& toolchain) {
  return Words{"-fwrapv", "-O2", "-fno-tree-vectorize", "-fno-tree-slp-vectorize",
               "-fno-unroll-loops"} +
         // Only the compiler proper may hear of the sanitizer, or its library would be linked.
         Words{toolchain.is_clang ? "-Xclang" : "-Xpreprocessor", "-fsanitize=thread"};
}

Words flags_for(const Toolchain& toolchain, Purpose purpose, const CallSource& source,
                Recipe& recipe) {
  // The checkers must not take a sum that wraps for a fault, since the workloads' sums do.
  const Words wrapping = source.is_whole_program ? Words{} : Words{"-fwrapv"};
  switch (purpose) {
    case Purpose::sanitizing:
      return wrapping + Words{"-fsanitize=address,undefined", "-fsanitize-recover=address"};
    case Purpose::finding_races:
      recipe.files["unwatched.txt"] = unwatched_functions;
      // Archer loses sight of an `untied` task that changes threads, and the runtime may hang on
      // one. OpenMP lets it stay on its thread, so it gets a clause that the runtime ignores.
      return wrapping + Words{"-fsanitize=thread", "-fsanitize-ignorelist=unwatched.txt",
                              "-Duntied=mergeable"};
    case Purpose::timing:
      return {"-falign-loops=64"};
    case Purpose::sampling:
      return flags_for_sampling(toolchain);
    case Purpose::following_accesses:
      return flags_for_following(toolchain);
    case Purpose::timing_wrapped:
    case Purpose::answering:
    case Purpose::emulating:
      break;
  }
  return {"-fwrapv", "-falign-loops=64"};
}

/// The user's flags are meant for GCC, and those that tune it change no race. Clang ignores GCC's
/// pragma for an instruction set, so it gets all that this CPU has.
Words flags_for_clang(const CodeFile& file) {
  Words flags = file.flags;
  std::erase_if(flags, [](const std::string& flag) {
    return flag.starts_with("-f") || flag.starts_with("--param=") || flag.starts_with("-Werror");
  });
  if (whole_code(file).find("GCC target") != std::string::npos) flags.emplace_back("-march=native");
  return flags;
}

/// Only a Clang that the system has installed has its OpenMP where the loader looks.
Words path_to_clangs_openmp(const Toolchain& toolchain) {
  if (toolchain.archer.empty()) return {};
  return {"-Wl,-rpath," + toolchain.archer.parent_path().string()};
}

void make_for_cpu(const Toolchain& toolchain, Purpose purpose, const CallSource& source, Words own,
                  bool is_for_ranks, Recipe& recipe) {
  // Optimised, a racy total would stay in a register, and lines would run together.
  const bool is_checked = purpose == Purpose::sanitizing || purpose == Purpose::finding_races;
  if (is_checked) own.emplace_back("-O0");
  Words flags = flags_for(toolchain, purpose, source, recipe);
  // A function's last call must leave a frame, or a rank that waits in it would have no line.
  if (is_for_ranks) flags.emplace_back("-fno-optimize-sibling-calls");
  const auto shown_for = [&](const std::string& unit) {
    const bool is_c = unit.ends_with(".c");
    Words words{"-O3", is_c ? "-std=gnu17" : "-std=gnu" + standard_of(toolchain), "-fopenmp"};
    // Unoptimised, C's inline functions would have no body to call.
    if (is_c && is_checked) words.emplace_back("-fgnu89-inline");
    return words + flags;
  };
  const auto compiling = [&](const std::string& unit) {
    return shown_for(unit) + toolchain.choice + line_flags(toolchain) + listing_inputs(unit) +
           Words{"-Wall", "-x", unit.ends_with(".c") ? "c" : "c++", unit, "-x", "none"};
  };
  for (const std::string& unit : source.others)
    recipe.commands.push_back(compiling(unit) + Words{"-c", "-o", unit + ".o"} + own);
  add_worker_files(openmp_calls, recipe);
  const std::string wrapping = is_for_ranks ? wrapping_for_ranks(purpose) : wrapping_flag(purpose);
  Words last = compiling(source.caller) + Words{"-no-pie", wrapping} + linked(source);
  // Clang calls this library for a reduction of a wide type, such as long double.
  if (purpose == Purpose::finding_races) last.emplace_back("-latomic");
  last = last + path_to_clangs_openmp(toolchain);
  if (!toolchain.shared_sanitizer.empty())
    last = last + Words{"-shared-libsan", "-Wl,-rpath," + toolchain.shared_sanitizer.string()};
  recipe.commands.push_back(last + own);
  recipe.shown = shown_for(source.caller) + own;
}

}  // namespace

Words listing_inputs(const std::string& unit) {
  return {"-MD", "-MF", unit + Recipe::inputs_ending};
}

Recipe worker_recipe(const Toolchain& toolchain, const std::string& path) {
  Words words =
      Words{"-O2", "-std=c++17", "-I.", "-c", "-o", BuildCache::product} + toolchain.choice;
  if (!path.ends_with(".cu")) words.emplace_back("-fopenmp");
  // A hook's jump to the real call then takes the place of the linker's, and costs nothing more.
  if (path.ends_with("cpu_worker.cpp")) words.emplace_back("-fno-plt");
  // It is never timed, and takes twice as long to compile with -O2.
  if (path.ends_with("mpi_checking_worker.cpp")) words.emplace_back("-Og");
  Recipe recipe{{words + Words{path}}, {}};
  add_worker_files("", recipe);
  return recipe;
}

Recipe program_recipe(const Toolchain& toolchain, Purpose purpose, const CodeFile& file,
                      const CallSource& source) {
  Recipe recipe{{}, source.files};
  if (purpose == Purpose::finding_races && !tells_threads_apart(file)) {
    for (auto& [path, text] : recipe.files) text = with_open_schedules(text);
  }
  add_worker_files("compute/code/worker/call.hpp", recipe);
  if (purpose == Purpose::emulating) {
    const Words openmp = toolchain.archer.empty() ? Words{} : Words{"-fopenmp"};
    make_for_emulator(source, file.flags,
                      openmp + path_to_clangs_openmp(toolchain) + linked(source), recipe);
  } else if (language_of(file.name) == Language::cuda) {
    make_for_gpu(toolchain, source, file.flags, recipe);
  } else {
    make_for_cpu(toolchain, purpose, source,
                 purpose == Purpose::finding_races ? flags_for_clang(file) : file.flags,
                 has_ranks(file.backend), recipe);
  }
  return recipe;
}

}  // namespace speedlab
