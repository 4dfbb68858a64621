#include "compute/code/opencl/worker/kernel_worker.hpp"

#include <fmt/format.h>

#include <fstream>

#include "compute/code/opencl/worker/kernel_device.hpp"

// Only a lab's reference has a `fill`, and that is never a kernel.
extern "C" int speedlab_fill(const speedlab::worker::Value* /*values*/) { return 0; }

namespace speedlab {
namespace {

KernelJob read_kernel_job(const std::filesystem::path& file) {
  return nlohmann::json::parse(std::ifstream(file));
}

/// The sandbox may hide another driver's devices, which moves this one up the list.
int index_of_device(const KernelJob& job) {
  if (job.device_name.empty()) return 0;
  const std::vector<FoundDevice> found = find_devices();
  const auto is_it = [&](const FoundDevice& one) { return one.facts.name == job.device_name; };
  if (job.device < std::ssize(found) && is_it(found[job.device])) return job.device;
  const auto named = std::ranges::find_if(found, is_it);
  if (named == found.end())
    throw std::runtime_error("OpenCL does not offer " + job.device_name + " inside the sandbox");
  return static_cast<int>(named - found.begin());
}

cl::Program build_kernel_job(const ClDevice& device, const KernelJob& job) {
  for (const auto& [path, text] : job.files) {
    std::filesystem::create_directories(std::filesystem::path(path).parent_path());
    if (!(std::ofstream(path, std::ios::binary) << text << std::flush))
      throw std::runtime_error("there is no room for the kernel's files");
  }
  // As an included file, it has its own name and lines in every compiler's messages.
  return device.build(fmt::format("#include \"{}\"\n", job.first_file),
                      "-I . -cl-kernel-arg-info " + job.options);
}

KernelArgument declared_at(const cl::Kernel& kernel, cl_uint position) {
  using Space = KernelArgument::Space;
  const auto space = kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(position);
  KernelArgument declared{Space::global, kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(position),
                          kernel.getArgInfo<CL_KERNEL_ARG_NAME>(position)};
  if (space == CL_KERNEL_ARG_ADDRESS_PRIVATE) declared.space = Space::value;
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) declared.space = Space::local;
  return declared;
}

void find_kernel_facts(const KernelJob& job, KernelFacts& facts) {
  const ClDevice device(index_of_device(job));
  facts.has_double =
      device.handle().getInfo<CL_DEVICE_EXTENSIONS>().find("cl_khr_fp64") != std::string::npos;
  const cl::Program program = build_kernel_job(device, job);
  facts.is_built = true;
  facts.log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device.handle());
  const cl::Kernel kernel(clCreateKernel(program(), "solve", nullptr));
  facts.has_solve = kernel() != nullptr;
  const cl_uint count = facts.has_solve ? kernel.getInfo<CL_KERNEL_NUM_ARGS>() : 0;
  for (cl_uint position = 0; position < count; ++position)
    facts.parameters.push_back(declared_at(kernel, position));
}

}  // namespace

void describe_kernel(const std::filesystem::path& job_file) {
  KernelFacts facts;
  try {
    find_kernel_facts(read_kernel_job(job_file), facts);
  } catch (const BuildFailure& failure) {
    facts.log = failure.what();
  } catch (const cl::Error& error) {
    facts.trouble = sentence_on(error);
  } catch (const std::runtime_error& error) {
    facts.trouble = fmt::format("It could not be built for the device: {}.", error.what());
  }
  std::ofstream(kernel_facts_name) << kernel_json_text(facts);
}

// No filter forbids new processes here, since PoCL starts a linker at a kernel's first launch.
void serve_kernel(const std::filesystem::path& job_file) {
  using namespace worker;
  watch_for_faults();
  receive_setup();
  try {
    const KernelJob job = read_kernel_job(job_file);
    const ClDevice device(index_of_device(job));
    KernelDevice kernel(device, job, [&] { return build_kernel_job(device, job); });
    std::make_unique<Worker<KernelDevice>>(kernel)->serve();
  } catch (const cl::Error& error) {
    const bool lacks_memory = error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                              error.err() == CL_OUT_OF_HOST_MEMORY ||
                              error.err() == CL_INVALID_BUFFER_SIZE;
    if (lacks_memory) give_up(Cause::setup, 0, "the device has too little memory for the problem");
    give_up(Cause::gpu_error, error.err(),
            fmt::format("{} failed with {}", error.what(), error.err()).c_str());
  } catch (const std::exception& error) {
    give_up(Cause::setup, 0, error.what());
  }
}

}  // namespace speedlab
