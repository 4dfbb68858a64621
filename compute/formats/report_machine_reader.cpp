#include "compute/formats/report_fields.hpp"

namespace speedlab {
namespace {

constexpr Index most_stored_bytes = Index{1} << 52;

CpuInfo cpu_from_json(const JsonField& context) {
  CpuInfo cpu{.name = "Unknown CPU", .caches = {}, .vector_units = {}};
  context["cpu"].read(cpu.name);
  context["num_cpus"].read(cpu.allowed_cores, 1, most_stored_cores);
  cpu.logical_cores = cpu.allowed_cores;
  context["logical_cores"].read(cpu.logical_cores, 1, most_stored_cores);
  cpu.physical_cores = cpu.logical_cores;
  context["physical_cores"].read(cpu.physical_cores, 1, most_stored_cores);
  context["fast_cores"].read(cpu.fast_cores, 0, cpu.physical_cores);
  const JsonField caches = context["cache_sizes"];
  caches.item(0).read(cpu.caches.level1, 0, most_stored_bytes);
  caches.item(1).read(cpu.caches.level2, 0, most_stored_bytes);
  caches.item(2).read(cpu.caches.last_level, 0, most_stored_bytes);
  context["vector_units"].read(cpu.vector_units);
  context["memory"].read(cpu.memory, 0, most_stored_bytes);
  return cpu;
}

CudaInfo cuda_from_json(const JsonField& context, int chosen) {
  CudaInfo cuda;
  context["gpus"].each(256, [&](const JsonField& json) {
    GpuInfo& gpu = cuda.gpus.emplace_back();
    gpu.name = json["name"].text();
    json["capability"].read(gpu.capability, 0, 9999);
    json["multiprocessors"].read(gpu.multiprocessors, 0, most_stored_cores);
    json["memory"].read(gpu.memory, 0, most_stored_bytes);
    json["cache"].read(gpu.cache, 0, most_stored_bytes);
  });
  // `gpu` is the promised field, so it has the last word, and `gpus` may be absent.
  std::string name;
  context["gpu"].read(name);
  if (!name.empty()) {
    if (cuda.find(chosen) == nullptr) cuda.gpus.resize(chosen + 1);
    cuda.gpus[chosen].name = name;
  }
  context["gpu_obstacle"].read(cuda.obstacle, longest_stored_message);
  context["gpu_advice"].read(cuda.advice, longest_stored_message);
  context["cuda_runtime"].read(cuda.runtime_version);
  context["cuda_driver"].read(cuda.driver_version);
  return cuda;
}

OpenClInfo opencl_from_json(const JsonField& context) {
  OpenClInfo opencl;
  context["opencl_devices"].each(256, [&](const JsonField& json) {
    OpenClDevice& device = opencl.devices.emplace_back();
    device.name = json["name"].text();
    json["driver"].read(device.driver);
    device.is_gpu = json["is_gpu"] && json["is_gpu"].flag();
    device.shares_memory = json["shares_memory"] && json["shares_memory"].flag();
    json["compute_units"].read(device.compute_units, 0, most_stored_cores);
    json["largest_group"].read(device.largest_group, 0, 1 << 16);
    json["local_memory"].read(device.local_memory, 0, most_stored_bytes);
    json["memory"].read(device.memory, 0, most_stored_bytes);
    json["largest_buffer"].read(device.largest_buffer, 0, most_stored_bytes);
    json["cache"].read(device.cache, 0, most_stored_bytes);
  });
  context["opencl_obstacle"].read(opencl.obstacle, longest_stored_message);
  context["opencl_advice"].read(opencl.advice, longest_stored_message);
  return opencl;
}

Limits limits_from_json(const JsonField& json) {
  Limits limits;
  for (const auto& [key, member] : limit_keys) {
    const JsonField limit = json[key];
    // Zero is "not measured". A rate just above it would make a share of it infinite.
    if (!limit || limit.number(0, 1e20) == 0) continue;
    limits.*member =
        member == &Limits::mpi_latency ? limit.number(1e-12, 1e3) : limit.number(1, 1e20);
  }
  return limits;
}

}  // namespace

Machine machine_from_json(const JsonField& context, int gpu) {
  Machine machine;
  machine.cpu = cpu_from_json(context);
  machine.cuda = cuda_from_json(context, gpu);
  machine.opencl = opencl_from_json(context);
  context["mpi"].read(machine.mpi.name);
  context["mpi_obstacle"].read(machine.mpi.obstacle, longest_stored_message);
  context["mpi_advice"].read(machine.mpi.advice, longest_stored_message);
  context["speedlab_version"].read(machine.version);
  context["compiler"].read(machine.compiler);
  context["host_name"].read(machine.host);
  std::string build;
  context["library_build_type"].read(build);
  machine.debug_build = build == "debug";
  machine.limits = limits_from_json(context["limits"]);
  return machine;
}

}  // namespace speedlab
