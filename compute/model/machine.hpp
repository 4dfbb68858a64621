#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "compute/base/range.hpp"

namespace speedlab {

/// Data cache sizes in bytes. The defaults serve systems that do not tell theirs.
struct Caches {
  Index level1 = Index{32} << 10;
  Index level2 = Index{512} << 10;
  Index last_level = Index{8} << 20;
};

struct CpuInfo {
  std::string name;
  int physical_cores = 1;
  int logical_cores = 1;
  int allowed_cores = 1;  ///< Logical cores left to this process by its affinity and CPU quota.
  Caches caches;
  std::string vector_units;  ///< The widest instruction set that tuned code uses here.
  Index memory = 0;
  int fast_cores = 0;  ///< The physical cores of the fastest kind; 0 where all are alike.
};

struct GpuInfo {
  std::string name;
  int capability = 0;  ///< 90 for compute capability 9.0.
  int multiprocessors = 0;
  Index memory = 0;
  Index cache = 0;
};

struct CudaInfo {
  std::vector<GpuInfo> gpus;
  std::string obstacle;  ///< Where there is no GPU: why.
  std::string runtime_version;
  std::string driver_version;
  std::string advice{};  ///< What to do about the obstacle. Pictures leave it out.

  [[nodiscard]] std::string obstacle_with_advice() const {
    return advice.empty() ? obstacle : obstacle + " " + advice;
  }

  [[nodiscard]] const GpuInfo* find(int index) const {
    const auto position = static_cast<std::size_t>(index);
    return position < gpus.size() ? &gpus[position] : nullptr;
  }
};

struct OpenClDevice {
  std::string name;
  std::string driver{};
  bool is_gpu = false;
  bool shares_memory = false;  ///< With the host, so that its copies cross no bus.
  int compute_units = 0;
  int largest_group = 0;   ///< In work-items.
  Index local_memory = 0;  ///< For one work-group.
  Index memory = 0;
  Index largest_buffer = 0;
  Index cache = 0;

  bool operator==(const OpenClDevice&) const = default;
};

struct OpenClInfo {
  std::vector<OpenClDevice> devices;  ///< GPUs come first.
  std::string obstacle;               ///< Where none of them is a GPU: why.
  std::string advice{};               ///< What to do about that, if a GPU is seen.

  [[nodiscard]] bool has_gpu() const { return !devices.empty() && devices.front().is_gpu; }

  [[nodiscard]] const OpenClDevice* find(int index) const {
    const auto position = static_cast<std::size_t>(index);
    return position < devices.size() ? &devices[position] : nullptr;
  }
};

/// The machine's own MPI, which Speedlab runs and does not link.
struct MpiInfo {
  std::string name;        ///< With its version: "Open MPI 4.1.4". Empty where there is none.
  std::string obstacle{};  ///< Then why.
  std::string advice{};    ///< What to do about that.

  bool operator==(const MpiInfo&) const = default;
};

/// The fastest that this machine was measured to go, in bytes or 32-bit operations a second.
/// Zero is what was not measured.
struct Limits {
  double core_bandwidth = 0;
  double cpu_bandwidth = 0;
  double core_operations = 0;
  double cpu_operations = 0;
  double gpu_bandwidth = 0;
  double gpu_operations = 0;
  double bus_bandwidth = 0;
  double opencl_bandwidth = 0;
  double opencl_operations = 0;
  double opencl_bus_bandwidth = 0;
  double mpi_latency = 0;    ///< In seconds, for the smallest message one way between two ranks.
  double mpi_bandwidth = 0;  ///< For large messages between two ranks.
};

struct Machine {
  CpuInfo cpu;
  CudaInfo cuda;
  OpenClInfo opencl;
  std::string version;  ///< Of the Speedlab that measured.
  std::string compiler;
  bool debug_build = false;
  Limits limits;
  // Set only for a machine that was reached through a launcher.
  std::string host;
  std::optional<Index> far_memory;  ///< What was free there at the last contact.

  MpiInfo mpi{};
};

}  // namespace speedlab
