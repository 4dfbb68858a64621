#include "compute/code/cuda/emulator_recipe.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sstream>

#include "compute/base/embedded_file.hpp"
#include "compute/base/errors.hpp"
#include "compute/code/cuda/cpu_unit.hpp"
#include "compute/code/cuda/nvcc_spellings.hpp"
#include "compute/code/worker/emulator/device_code.hpp"
#include "compute/formats/typed_text.hpp"

namespace speedlab {

std::string_view boost_context_library();

namespace {

const std::string stand_in_folder = "compute/code/worker/emulator/include/";

/// Each line of such a list is a header's name, and the one of ours that it stands for, if any.
void add_aliases(std::string_view list, Recipe& recipe) {
  for (const std::string& line : split_at(list, "\n")) {
    std::string alias;
    std::string target;
    if (!(std::istringstream(line) >> alias) || alias.starts_with('#')) continue;
    std::istringstream(line) >> alias >> target;
    recipe.files.emplace(stand_in_folder + alias,
                         target.empty() ? "" : fmt::format("#include <{}>\n", target));
  }
}

void add_stand_ins(Recipe& recipe) {
  for (const EmbeddedFile& file : worker_files()) {
    if (file.path.starts_with(stand_in_folder)) recipe.files[std::string(file.path)] = file.text;
    if (file.path.starts_with(stand_in_folder + "aliases")) add_aliases(file.text, recipe);
  }
  recipe.files["libboost_context.a"] = boost_context_library();
}

/// The rest are for nvcc.
bool is_for_any_compiler(const std::string& flag) {
  return flag.starts_with("-D") || flag.starts_with("-U") || flag.starts_with("-I") ||
         flag.starts_with("-std=");
}

/// Where C++ leaves the outcome open, the code must do what it would under nvcc, whose host code is
/// not optimised, and the same in watched blocks as in fast ones.
const Words forgiving_flags{"-Wno-everything",           "-fwrapv",
                            "-fno-strict-aliasing",      "-fno-delete-null-pointer-checks",
                            "-fno-finite-loops",         "-ftrivial-auto-var-init=zero",
                            "-gline-tables-only",        "-fno-pie",
                            "-fdiagnostics-color=never", "-fno-caret-diagnostics",
                            "-Qunused-arguments"};

Words front_end(const std::string& unit) {
  return forgiving_flags + Words{"-x",
                                 "cuda",
                                 "-nocudainc",
                                 "-nocudalib",
                                 "--cuda-path=/nowhere",
                                 "--cuda-gpu-arch=sm_86",
                                 "--cuda-feature=+ptx71",
                                 "-Xclang",
                                 "-target-sdk-version=12.0",
                                 "-Xclang",
                                 "-fcuda-allow-variadic-functions",
                                 "-fno-strict-return",
                                 "-Wno-c++11-narrowing",
                                 "-Wno-register",
                                 "-Wno-reserved-user-defined-literal",
                                 "-Wno-return-type",
                                 "-I.",
                                 "-isystem",
                                 stand_in_folder,
                                 "-idirafter",
                                 stand_in_folder + "samples",
                                 "-include",
                                 "cuda_runtime.h",
                                 "-S",
                                 "-emit-llvm",
                                 "-Xclang",
                                 "-disable-llvm-passes",
                                 unit};
}

/// A GPU fuses a product with a sum, and saturates a conversion to an integer.
Words device_pass(const std::string& unit) {
  return front_end(unit) + listing_inputs(unit + ".device") +
         Words{"--cuda-device-only",
               "-Wuninitialized",
               "-O0",
               "-fno-builtin-printf",
               "-ffp-contract=on",
               "-fno-strict-float-cast-overflow",
               "-fno-threadsafe-statics",
               "-Xclang",
               "-fsanitize=array-bounds",
               "-Xclang",
               "-fsanitize-recover=array-bounds",
               "-o",
               unit + ".device.ll"};
}

/// AddressSanitizer's inline tests, with the emulator's map and calls in place of its own.
Words address_tests(std::uintptr_t map, const Words& more = {}) {
  Words flags{"-fsanitize=kernel-address", "-fno-optimize-sibling-calls"};
  for (const std::string& option :
       more + Words{fmt::format("-asan-mapping-offset={}", map), "-asan-stack=0", "-asan-globals=0",
                    "-asan-instrumentation-with-call-threshold=1000000",
                    "-enable-tail-merge=false"}) {
    flags = flags + Words{"-mllvm", option};
  }
  return flags;
}

/// The emulator sees the host touch the GPU's memory, and what it has copied from there.
const Words watched_host =
    Words{"-O1", "-ffp-contract=off"} +
    address_tests(worker::host_map_address, {"-asan-kernel-mem-intrinsic-prefix",
                                             "-asan-opt-globals=0", "-asan-use-stack-safety=0"});

/// In place of a GPU's code, the host registers the number of its unit.
Words host_pass(const std::string& unit) {
  return front_end(unit) + listing_inputs(unit) + watched_host +
         Words{"--cuda-host-only", "-Xclang", "-fcuda-include-gpubinary", "-Xclang",
               unit + ".number",   "-o",      unit + ".host.ll"};
}

Words kernel_build(const std::string& unit) {
  return forgiving_flags + address_tests(worker::kernel_map_address) +
         Words{"-O2", "-march=native", "-c", unit + ".device.ll", "-o", unit + ".device.o"};
}

void make_fit_for_cpu(const Words& units, const SourceFiles& sources,
                      const std::filesystem::path& folder) {
  const auto read = [&](const std::string& name) {
    return (std::ostringstream() << std::ifstream(folder / name).rdbuf()).str();
  };
  const auto write = [&](const std::string& name, const std::string& text) {
    if (!(std::ofstream(folder / name) << text << std::flush))
      throw Unavailable("Cannot write to " + folder.string() + ".");
  };
  std::vector<DeviceUnit> devices;
  std::vector<std::string> hosts;
  for (const std::string& unit : units) {
    devices.emplace_back(read(unit + ".device.ll"));
    hosts.push_back(read(unit + ".host.ll"));
  }
  const DeviceProgram program(std::move(devices));
  for (int unit = 0; unit < std::ssize(units); ++unit) {
    write(units[unit] + ".device.ll", kernels_for_cpu(program, unit, sources));
    write(units[unit] + ".host.ll", host_for_cpu(program, unit, hosts));
  }
}

}  // namespace

void make_for_emulator(const CallSource& source, Words flags, const Words& linked, Recipe& recipe) {
  SourceFiles sources = source.files;
  std::set<std::string> classes;
  for (const auto& [path, text] : sources) classes.merge(classes_defined_in(text));
  for (auto& [path, text] : sources) recipe.files[path] = text = respelt_for_clang(text, classes);
  add_stand_ins(recipe);
  std::erase_if(flags, std::not_fn(is_for_any_compiler));
  // A whole program gets nvcc's own default.
  recipe.shown = Words{source.is_whole_program ? "-std=gnu++17" : "-std=gnu++20"} + flags;
  Words units;
  for (const std::string& unit : Words{source.caller} + source.others) {
    if (unit.ends_with(".c")) {
      Words own = flags;
      std::erase_if(own, [](const std::string& flag) { return flag.starts_with("-std="); });
      recipe.commands.push_back(forgiving_flags + watched_host + own + listing_inputs(unit) +
                                Words{"-I.", "-x", "c", "-std=gnu17",
                                      "-Wno-implicit-function-declaration", "-c", unit, "-o",
                                      unit + ".o"});
      continue;
    }
    recipe.files[unit + ".number"] = std::to_string(units.size());
    recipe.commands.push_back(recipe.shown + host_pass(unit));
    recipe.commands.push_back(recipe.shown + device_pass(unit));
    units.push_back(unit);
  }
  recipe.translation = {recipe.commands.size(), std::bind_front(make_fit_for_cpu, units, sources)};

  Words objects{source.caller + ".o", "libboost_context.a"};
  for (const std::string& unit : units) {
    recipe.commands.push_back(kernel_build(unit));
    recipe.commands.push_back(forgiving_flags + watched_host +
                              Words{"-c", unit + ".host.ll", "-o", unit + ".o"});
    objects.push_back(unit + ".device.o");
  }
  recipe.commands.push_back(
      Words{"-no-pie", "-pthread", "-Wl,--wrap=main,--wrap=malloc,--wrap=_Znwm,--wrap=_Znam",
            "-Wl,--wrap=free,--wrap=realloc,--wrap=_ZdlPv,--wrap=_ZdlPvm,--wrap=_ZdaPv",
            "-Wl,--wrap=_ZdaPvm,--wrap=system,--wrap=fwrite,--wrap=memcmp,--wrap=bcmp",
            "-Wl,--wrap=_ZNSo5writeEPKcl,--wrap=srand"} +
      linked + objects);
}

}  // namespace speedlab
