#include "compute/code/opencl/worker/kernel_device.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace speedlab::worker {
namespace {

constexpr std::size_t guard_zone_bytes = std::size_t{64} << 10;

}  // namespace

KernelDevice::KernelDevice(const ClDevice& device, KernelJob job,
                           const std::function<cl::Program()>& build)
    : device_(device),
      job_(std::move(job)),
      // Oclgrind sees each stray access itself, but only beyond a whole buffer.
      guard_(job_.device_name.empty() ? 0 : guard_zone_bytes),
      memory_(job_.parameters.size()),
      plain_queue_(device.context(), device.handle()),
      logging_queue_(device.context(), device.handle(), CL_QUEUE_PROFILING_ENABLE) {
  // Oclgrind's reports name a buffer by a number, which it gives out in order and uses again once
  // it is free. So the parameters take the first ones, before the program's constants get theirs.
  for (std::size_t index = 0; index < memory_.size(); ++index) {
    if (job_.parameters[index].is_buffer)
      memory_[index].all = cl::Buffer(device.context(), CL_MEM_READ_WRITE, 1);
  }
  kernel_ = cl::Kernel(build(), "solve");
  // As in other files, a size may be an int where the problem has a long, and the other way round.
  for (cl_uint index = 0; KernelParameter & parameter : job_.parameters) {
    const std::string type = kernel_.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index++);
    if (type == "int" || type == "uint" || type == "unsigned int") parameter.bytes = 4;
    if (type == "long" || type == "ulong" || type == "unsigned long") parameter.bytes = 8;
  }
  kernel_.getWorkGroupInfo(device.handle(), CL_KERNEL_COMPILE_WORK_GROUP_SIZE, &own_group_);
  const cl_ulong local = kernel_.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(device.handle());
  if (std::cmp_greater(local, device.facts().local_memory)) {
    throw std::runtime_error(
        fmt::format("the kernel needs {} bytes of local memory, and {} has {}. Use a smaller tile",
                    local, device.facts().name, device.facts().local_memory));
  }
}

void KernelDevice::fill(const cl::Buffer& buffer, std::size_t offset, std::size_t bytes,
                        std::uint8_t byte) {
  if (bytes == 0) return;
  const std::vector<std::uint8_t> filling(bytes, byte);
  plain_queue_.enqueueWriteBuffer(buffer, CL_TRUE, offset, bytes, filling.data());
}

void KernelDevice::load() {
  sums_.find();
  for (int index = 0; index < buffers.count; ++index) {
    const Layout& layout = buffers.all[index].layout;
    if (layout.role == Role::value) continue;
    const cl_buffer_region region{guard_, static_cast<std::size_t>(layout.bytes)};
    Memory& memory = memory_.at(index) = {};
    memory.data = memory.all =
        cl::Buffer(device_.context(), CL_MEM_READ_WRITE, region.size + 2 * guard_);
    fill(memory.all, 0, guard_, layout.guard);
    fill(memory.all, guard_ + region.size, guard_, layout.guard);
    if (guard_ > 0)
      memory.data =
          memory.all.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region);
    kernel_.setArg(index, memory.data);
  }
}

void KernelDevice::poison() {
  for (int index = 0; index < buffers.count; ++index) {
    const Buffer& buffer = buffers.all[index];
    if (buffer.layout.role != Role::out) continue;
    // The Worker has just poisoned the host's array.
    plain_queue_.enqueueWriteBuffer(memory_[index].data, CL_TRUE, 0, buffer.layout.bytes,
                                    buffer.data);
  }
}

void KernelDevice::set_values(const Value* values) {
  for (int index = 0; index < buffers.count; ++index) {
    const KernelParameter& parameter = job_.parameters.at(index);
    const Value& value = values[index];
    if (parameter.is_buffer) continue;
    if (parameter.is_floating) {
      parameter.bytes == 8 ? kernel_.setArg(index, value.real)
                           : kernel_.setArg(index, static_cast<float>(value.real));
    } else {
      parameter.bytes == 8 ? kernel_.setArg(index, value.integer)
                           : kernel_.setArg(index, static_cast<int>(value.integer));
    }
  }
}

KernelDevice::Sides KernelDevice::group_for(const Value* values) const {
  if (own_group_[0] > 0) return own_group_;
  const auto block = static_cast<std::size_t>(values[buffers.count].integer);
  return {block & 0xFFFF, block >> 16, 1};
}

KernelDevice::Sides KernelDevice::items_for(const Value* values) const {
  const KernelGrid& grid = job_.grid;
  const auto value_at = [&](int position, long long otherwise) {
    return position < 0 ? otherwise : values[position].integer;
  };
  const auto across =
      static_cast<std::size_t>(std::max(1LL, value_at(grid.across, 1) - value_at(grid.less, 0)));
  const auto down = static_cast<std::size_t>(std::max(1LL, value_at(grid.down, 1)));
  if (grid.is_turned) return {std::max(across, down), std::max(across, down), 1};
  return {across, down, 1};
}

void KernelDevice::copy_in(const cl::CommandQueue& queue) {
  sums_.clear();
  for (int index = 0; index < buffers.count; ++index) {
    const Buffer& buffer = buffers.all[index];
    if (buffer.data == nullptr || buffer.layout.role == Role::out) continue;
    queue.enqueueWriteBuffer(memory_[index].data, CL_TRUE, 0, buffer.layout.bytes, buffer.data);
  }
}

cl::Event KernelDevice::launch(const cl::CommandQueue& queue, const Value* values) {
  set_values(values);
  const Sides group = group_for(values);
  Sides items = items_for(values);
  for (std::size_t side = 0; side < items.size(); ++side)
    items.at(side) = (items.at(side) + group.at(side) - 1) / group.at(side) * group.at(side);
  cl_uint dimensions = job_.grid.down >= 0 || group[1] > 1 ? 2 : 1;
  if (group[2] > 1) dimensions = 3;
  const std::size_t threads = group[0] * group[1] * group[2];
  const OpenClDevice& facts = device_.facts();
  if (std::cmp_greater(threads, facts.largest_group)) {
    throw std::runtime_error(
        fmt::format("{} allows {} threads in a block, and this one has {}. Choose a smaller block",
                    facts.name, facts.largest_group, threads));
  }
  cl_event event = nullptr;
  const cl_int error = clEnqueueNDRangeKernel(queue(), kernel_(), dimensions, nullptr, items.data(),
                                              group.data(), 0, nullptr, &event);
  if (error == CL_INVALID_WORK_GROUP_SIZE || error == CL_INVALID_WORK_ITEM_SIZE ||
      error == CL_OUT_OF_RESOURCES) {
    throw std::runtime_error(
        fmt::format("{} cannot run this kernel with {} threads in a block. Choose a smaller block",
                    facts.name, threads));
  }
  if (error != CL_SUCCESS) throw cl::Error(error, "clEnqueueNDRangeKernel");
  return cl::Event(event);
}

void KernelDevice::copy_out(const cl::CommandQueue& queue) {
  for (int index = 0; index < buffers.count; ++index) {
    const Buffer& buffer = buffers.all[index];
    if (!buffer.is_output()) continue;
    queue.enqueueReadBuffer(memory_[index].data, CL_TRUE, 0, buffer.layout.bytes, buffer.data);
  }
}

void KernelDevice::execute(const Value* values) {
  copy_in(plain_queue_);
  launch(plain_queue_, values);
  copy_out(plain_queue_);
}

int KernelDevice::execute_in_parts(const Value* values, double start) {
  // A copy's event would leave out the driver's own copying into memory that it has pinned.
  copy_in(logging_queue_);
  const double copied_in = nanoseconds() - start;
  const cl::Event kernel = launch(logging_queue_, values);
  logging_queue_.finish();
  const double awaited = nanoseconds() - start;
  copy_out(logging_queue_);
  const double copying_out = nanoseconds() - start - awaited;
  const double solved =
      copied_in + device_time_of(kernel).value_or(Duration(awaited - copied_in)).count();
  const double copied_out = solved + copying_out;
  spans_ = {{{0, Work::copy_in, 0, copied_in},
             {1, Work::kernel, copied_in, solved},
             {2, Work::copy_out, solved, copied_out}}};
  return static_cast<int>(spans_.size());
}

bool KernelDevice::is_intact(const Memory& memory, std::size_t offset, std::uint8_t filling) {
  if (guard_ == 0) return true;
  std::vector<char> zone(guard_);
  plain_queue_.enqueueReadBuffer(memory.all, CL_TRUE, offset, guard_, zone.data());
  return holds_only(zone.data(), guard_, filling);
}

void KernelDevice::finish(Summary& summary) {
  plain_queue_.finish();
  for (int index = 0; index < buffers.count; ++index) {
    const Buffer& buffer = buffers.all[index];
    const Layout& layout = buffer.layout;
    if (layout.role == Role::value) continue;
    const Memory& memory = memory_[index];
    if (layout.role == Role::in)
      plain_queue_.enqueueReadBuffer(memory.data, CL_TRUE, 0, layout.bytes, buffer.data);
    const bool intact_before = is_intact(memory, 0, layout.guard);
    if (intact_before && is_intact(memory, guard_ + layout.bytes, layout.guard)) continue;
    summary.overrun = index;
    summary.overrun_is_before = intact_before ? 0 : 1;
  }
}

}  // namespace speedlab::worker
