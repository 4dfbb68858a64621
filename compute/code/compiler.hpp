#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include <array>
#include "compute/backends/workload_code.hpp"
#include "compute/code/recipes.hpp"
#include "compute/code/sandbox.hpp"
#include "compute/code/toolchain.hpp"
#include "compute/model/code_file.hpp"
#include "compute/model/workload.hpp"
#include "compute/platform/build_cache.hpp"

namespace speedlab {

/// A file and the worker, as one program.
struct Program {
  std::filesystem::path file;  ///< Empty if it did not compile, which `failure` then explains.
  std::string failure{};
  std::vector<Diagnostic> diagnostics{};
  std::string build{};  ///< The compiler and its flags.
  Toolchain toolchain{};
  Purpose purpose = Purpose::timing;
  Axis axis = Axis::none;  ///< Says what a last parameter of its `solve` receives.
  std::string log{};       ///< All that the compiler said.
  bool has_host_pointers = false;
  /// The words before `file`, where that is no program but a kernel for speedlab-opencl.
  Words runner{};
  std::vector<std::string> parameter_names{};  ///< As such a kernel declares them.

  [[nodiscard]] bool is_opencl() const { return !runner.empty(); }
};

/// Compiles other people's files with the machine's own compilers. Any thread may call it.
class Compiler {
 public:
  Compiler(const Sandbox& sandbox, Machine machine, int gpu, const std::filesystem::path& cache,
           int device = 0);
  Compiler(const Compiler&) = delete;
  Compiler& operator=(const Compiler&) = delete;
  ~Compiler() { cache_.prune(); }

  /// Without a workload, the file is a whole program. Throws Unavailable where the compiler is
  /// missing or is killed or the disk is full, and Interrupted.
  Program compile(const Workload* workload, const CodeFile& given, Purpose purpose,
                  const std::stop_token& cancel);

  /// The same for a .cl file, for the OpenCL device or, when emulating, for Oclgrind.
  Program compile_kernel(const WorkloadCode* workload, const CodeFile& file, Purpose purpose,
                         const std::stop_token& cancel);

  /// Whether CUDA files can be compiled, if only to see their errors.
  bool has_nvcc(const std::stop_token& cancel);

 private:
  /// A toolchain that has compiled the worker, which is its trial.
  struct Proven {
    Toolchain toolchain;
    std::filesystem::path worker;
  };

  enum class Worker { cpu, gpu, emulating, archer, sampling, following, mpi, mpi_checking };

  [[nodiscard]] std::vector<Toolchain> toolchains_for(Worker worker) const;
  Proven prove(Worker worker, const std::stop_token& cancel);
  const Proven& proven(Worker worker, const std::stop_token& cancel);
  [[nodiscard]] BuildCache::Entry build(const Toolchain& toolchain, const Recipe& recipe,
                                        const std::filesystem::path& worker,
                                        const std::stop_token& cancel);

  /// Threads that want the same thing built take turns, and the later one finds it in the cache.
  std::mutex& turn_for(const std::string& key);

  const Sandbox& sandbox_;
  Machine machine_;
  int gpu_;
  int device_;
  BuildCache cache_;
  std::mutex mutex_;
  std::map<std::size_t, std::mutex> turns_;

  struct Proof {
    std::mutex mutex;
    std::optional<Proven> proven;
    std::string obstacle;
  };

  std::array<Proof, 8> proofs_;  ///< By Worker.
};

}  // namespace speedlab
