#include "compute/backends/opencl/driver/cl_device.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>

#include "compute/platform/build_cache.hpp"

namespace speedlab {
namespace {

std::string trimmed_name(std::string name) {
  for (const std::string_view mark : {"(R)", "(TM)"}) {
    for (auto at = name.find(mark); at != std::string::npos; at = name.find(mark))
      name.erase(at, mark.size());
  }
  name.erase(0, name.find_first_not_of(' '));
  return name.substr(0, name.find_last_not_of(' ') + 1);
}

OpenClDevice facts_of(const cl::Platform& platform, const cl::Device& device) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  const std::vector<std::size_t> sides = device.getInfo<CL_DEVICE_MAX_WORK_ITEM_SIZES>();
  const std::size_t group = std::min(
      {device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(), sides.at(0), std::size_t{1} << 16});
  const std::size_t addresses = std::size_t{1}
                                << std::min(device.getInfo<CL_DEVICE_ADDRESS_BITS>(), 62U);
  return {.name = trimmed_name(device.getInfo<CL_DEVICE_NAME>()),
          .driver = trimmed_name(platform.getInfo<CL_PLATFORM_NAME>()) + " " +
                    device.getInfo<CL_DRIVER_VERSION>(),
          // A simulator claims every type.
          .is_gpu = (type & CL_DEVICE_TYPE_GPU) != 0 && (type & CL_DEVICE_TYPE_CPU) == 0,
          .shares_memory = (type & CL_DEVICE_TYPE_CPU) != 0 ||
                           device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != CL_FALSE,
          .compute_units = static_cast<int>(device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>()),
          .largest_group = static_cast<int>(group),
          .local_memory = static_cast<Index>(device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>()),
          .memory = static_cast<Index>(device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>()),
          .largest_buffer = static_cast<Index>(
              std::min<cl_ulong>(device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(), addresses)),
          .cache = static_cast<Index>(device.getInfo<CL_DEVICE_GLOBAL_MEM_CACHE_SIZE>())};
}

void add_devices_of(const cl::Platform& platform, std::vector<FoundDevice>& found) {
  std::vector<cl::Device> devices;
  platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
  for (const cl::Device& device : devices) {
    // The specification fixes this text as "OpenCL C <major.minor> …".
    if (device.getInfo<CL_DEVICE_AVAILABLE>() != CL_FALSE &&
        device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != CL_FALSE &&
        device.getInfo<CL_DEVICE_OPENCL_C_VERSION>() >= "OpenCL C 1.2")
      found.push_back({device, facts_of(platform, device)});
  }
}

FoundDevice device_at(int index) {
  const std::vector<FoundDevice> found = find_devices();
  if (index >= std::ssize(found))
    throw std::runtime_error(fmt::format("OpenCL no longer offers device {}.", index));
  return found[index];
}

}  // namespace

std::vector<FoundDevice> find_devices() {
  std::vector<FoundDevice> found;
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error&) {
    return found;  // The loader calls it an error where no driver is installed.
  }
  for (const cl::Platform& platform : platforms) {
    try {
      add_devices_of(platform, found);
    } catch (const cl::Error&) {
      continue;  // A driver without its hardware must not hide the others.
    }
  }
  std::ranges::stable_sort(found, {}, [](const FoundDevice& one) {
    return std::pair(!one.facts.is_gpu, one.facts.shares_memory);
  });
  return found;
}

ClDevice::ClDevice(int index) : index_(index), found_(device_at(index)), context_(found_.handle) {}

cl::Program ClDevice::build(const std::string& source, const std::string& options) const {
  cl::Program program(context_, source);
  try {
    program.build({found_.handle}, ("-cl-std=CL1.2 " + options).c_str());
  } catch (const cl::BuildError&) {
    throw BuildFailure(program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(found_.handle));
  }
  return program;
}

cl::Program ClDevice::build_once(const std::string& source, const std::string& options) const {
  std::optional<cl::Program> built;
  const auto build_and_keep = [&](const std::filesystem::path& folder) {
    built = build(source, options);
    const std::vector<unsigned char> binary = built->getInfo<CL_PROGRAM_BINARIES>().at(0);
    std::ofstream(folder / BuildCache::product, std::ios::binary)
        .write(reinterpret_cast<const char*>(binary.data()), std::ssize(binary));
    return BuildCache::Built{};
  };
  try {
    const BuildCache::Entry entry =
        BuildCache(usual_cache_folder())
            .get(fmt::format("{}\n{}\n{}\n{}", facts().name, facts().driver, options, source),
                 build_and_keep);
    if (built) return *built;
    std::ifstream file(entry.product, std::ios::binary);
    const cl::Program::Binaries binaries{{std::istreambuf_iterator<char>(file), {}}};
    cl::Program program(context_, {found_.handle}, binaries);
    program.build({found_.handle});
    return program;
  } catch (const BuildFailure&) {
    throw;
  } catch (const std::exception&) {
    // The first minute must work in a home that is full, and with a binary that has gone stale.
    return built ? *built : build(source, options);
  }
}

std::optional<Duration> device_time_of(const cl::Event& event) {
  const cl_ulong start = event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  const cl_ulong end = event.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  if (end <= start + 1) return std::nullopt;  // It says that every command takes a nanosecond.
  return std::chrono::nanoseconds(end - start);
}

std::string sentence_on(const cl::Error& error) {
  const cl_int code = error.err();
  const bool lacks_memory = code == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                            code == CL_OUT_OF_HOST_MEMORY || code == CL_INVALID_BUFFER_SIZE;
  return fmt::format("OpenCL failed in {}, with error {}.{}", error.what(), code,
                     lacks_memory ? " The device is out of memory. Choose a smaller size." : "");
}

}  // namespace speedlab
