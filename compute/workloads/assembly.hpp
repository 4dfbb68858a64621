// Joins a definition to the code in its folder. cmake/Workloads.cmake writes the calls.
#pragma once

#include "compute/backends/cpu/plain_cpu.hpp"
#include "compute/workloads/definition.hpp"

namespace speedlab {

/// One compiled file. In a build without CUDA, a .cu file has nothing but its path.
struct CompiledFile {
  std::string_view path;
  PlainCode plain{};
  Preparation<Cpu> on_cpu = nullptr;
  Preparation<Gpu> on_gpu = nullptr;
  OpenClHost write_steps = nullptr;  ///< Of a tuned .cl file.
};

/// A tuned variant's function takes a view of the problem, and returns its timed part.
template <class View, class Device>
Preparation<Device> tuned(Execution (*prepare)(View&, Device&)) {
  return [prepare](Problem& problem, Device& device) -> Execution {
    const auto view = std::make_shared<View>(problem);
    return [view, execution = prepare(*view, device)] { execution(); };
  };
}

/// One with nothing to allocate is timed whole.
template <class View, class Device>
Preparation<Device> tuned(void (*solve)(View&, Device&)) {
  return [solve](Problem& problem, Device& device) -> Execution {
    return [solve, view = View(problem), &device]() mutable { solve(view, device); };
  };
}

/// Throws std::logic_error, naming the file, where the code does not fit the definition.
WorkloadCode assemble(WorkloadDefinition definition, std::string folder, EmbeddedFiles files,
                      const std::vector<CompiledFile>& compiled);

}  // namespace speedlab
