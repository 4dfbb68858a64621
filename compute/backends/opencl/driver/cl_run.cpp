#include "compute/backends/opencl/driver/cl_run.hpp"

#include <algorithm>

namespace speedlab {
namespace {

cl::NDRange range_of(const ClShape& shape) {
  return {static_cast<std::size_t>(shape[0]), static_cast<std::size_t>(shape[1])};
}

cl::Kernel kernel_with_arguments(const cl::Program& program, const ClLaunch& launch,
                                 const ClMemory& memory) {
  cl::Kernel kernel(program, launch.kernel.c_str());
  cl_uint position = 0;
  for (const ClArgument& argument : launch.arguments) {
    if (argument.buffer >= 0) {
      kernel.setArg(position++, memory.buffer(argument.buffer));
    } else {
      kernel.setArg(position++, argument.value.size(), argument.value.data());
    }
  }
  return kernel;
}

/// The device's clock costs microseconds for each launch, which over many adds up to more than the
/// host's one wait at their end.
bool has_long_stretch_of_launches(const ClSteps& steps) {
  constexpr int most_launches = 32;
  int stretch = 0;
  for (const ClLoop& loop : steps.loops) {
    for (Index turn = 0; turn < std::min<Index>(loop.times, most_launches + 1); ++turn) {
      for (const ClStep& step : loop.steps) {
        stretch = std::holds_alternative<ClLaunch>(step) ? stretch + 1 : 0;
        if (stretch > most_launches) return true;
      }
    }
  }
  return false;
}

}  // namespace

ClRun::ClRun(const ClDevice& device, const cl::Program& program, ClSteps steps)
    : steps_(std::move(steps)),
      memory_(device, steps_),
      plain_queue_(device.context(), device.handle()),
      logging_queue_(device.context(), device.handle(), CL_QUEUE_PROFILING_ENABLE),
      suits_device_clock_(!has_long_stretch_of_launches(steps_)) {
  for (const ClLoop& loop : steps_.loops) {
    for (const ClStep& step : loop.steps) {
      const auto* given = std::get_if<ClLaunch>(&step);
      if (given == nullptr) continue;
      const ClShape groups{divide_up(given->items[0], given->group[0]),
                           divide_up(given->items[1], given->group[1])};
      const std::size_t side = groups[1] > 1 ? 1 : 0;
      // OpenCL does not tell how many groups a compute unit holds. Eight keep most of them busy.
      const Index least = divide_up(device.facts().compute_units, groups.at(1 - side));
      const Index grain = divide_up(Index{8} * device.facts().compute_units, groups.at(1 - side));
      // Drivers count a launch's work-items in 32 bits, and NVIDIA's its rows of groups in 16.
      const Index most = side == 1 ? 65'535 : (Index{1} << 31) / given->group[0];
      const Launch& launch =
          launches_.emplace_back(Launch{kernel_with_arguments(program, *given, memory_),
                                        groups,
                                        given->group,
                                        side,
                                        given->may_be_cut,
                                        {grain, least, most}});
      total_ += loop.times * launch.items_in(groups.at(side));
    }
  }
}

bool ClRun::rehearse() {
  memory_.fill_buffers(0);
  try {
    for (const Launch& launch : launches_) {
      // PoCL compiles a kernel anew for a launch with an offset.
      for (Index unit = 0; unit < std::min<Index>(2, launch.groups.at(launch.cut_side)); ++unit) {
        ClShape offset{};
        offset.at(launch.cut_side) =
            launch.may_be_cut ? unit * launch.group.at(launch.cut_side) : 0;
        cl::Event event;
        logging_queue_.enqueueNDRangeKernel(launch.kernel, range_of(offset), range_of(launch.group),
                                            range_of(launch.group), nullptr, &event);
        event.wait();
        suits_device_clock_ = suits_device_clock_ && device_time_of(event).has_value();
      }
    }
  } catch (const cl::Error& error) {
    // Asking first would not do: NVIDIA's driver names 256 for kernels that run with 1,024.
    if (error.err() != CL_INVALID_WORK_GROUP_SIZE && error.err() != CL_INVALID_WORK_ITEM_SIZE &&
        error.err() != CL_OUT_OF_RESOURCES)
      throw;
    return false;
  }
  return true;
}

ClTiming ClRun::run(Index batch, bool is_logged, const Listener& listener) {
  listener_ = &listener;
  is_logged_ = is_logged;
  queue_ = is_logged && suits_device_clock_ ? &logging_queue_ : &plain_queue_;
  log_.clear();
  const auto start = told_ = Clock::now();
  for (Index count = 0; count < batch; ++count) execute();
  const auto returned = Clock::now();
  queue_->finish();
  const auto end = Clock::now();
  log_end_of_launches();
  if (early_array_) std::ranges::copy(taken_early_, memory_.array(*early_array_).begin());
  return {end - start, end - returned, logged_spans()};
}

void ClRun::execute() {
  memory_.zero_sums();
  done_ = 0;
  std::size_t first_launch = 0;
  for (const ClLoop& loop : steps_.loops) {
    std::size_t next_launch = first_launch;
    for (Index turn = 0; turn < loop.times; ++turn) {
      next_launch = first_launch;
      for (const ClStep& step : loop.steps) {
        const auto* copy = std::get_if<ClCopy>(&step);
        copy != nullptr ? take(*copy) : take(launches_[next_launch++]);
      }
    }
    first_launch = next_launch;
  }
}

void ClRun::take(const ClCopy& copy) {
  const std::span<std::byte> host = memory_.array(copy.array);
  if (host.empty()) return;
  const cl::Buffer& buffer = memory_.buffer(copy.buffer);
  const bool is_in = copy.direction == Work::copy_in;
  const cl_bool waits = copy.is_awaited ? CL_TRUE : CL_FALSE;
  const std::size_t width = host.size() / copy.rows;
  const auto pitch = static_cast<std::size_t>(copy.pitch);
  // A copy's event leaves out the driver's own copying into memory that it has pinned.
  if (is_logged_) {
    queue_->finish();
    log_end_of_launches();
    log_.push_back({copy.direction, Clock::now()});
  }
  if (pitch > width) {
    const std::array<std::size_t, 3> origin{};
    const std::array<std::size_t, 3> region{width, static_cast<std::size_t>(copy.rows), 1};
    is_in ? queue_->enqueueWriteBufferRect(buffer, waits, origin, origin, region, pitch, 0, width,
                                           0, host.data())
          : queue_->enqueueReadBufferRect(buffer, waits, origin, origin, region, pitch, 0, width, 0,
                                          host.data());
  } else {
    is_in ? queue_->enqueueWriteBuffer(buffer, waits, 0, host.size(), host.data())
          : queue_->enqueueReadBuffer(buffer, waits, 0, host.size(), host.data());
  }
  if (is_logged_) log_.back().end = Clock::now();
  if (!copy.is_awaited) {
    taken_early_.assign(host.begin(), host.end());
    early_array_ = copy.array;
  }
  queued_ = {};
  // Many steps with copies between them never wait in await_queue(), and must not fall silent.
  if (const auto now = Clock::now(); now - told_ > Pacer::goal) {
    told_ = now;
    (*listener_)(done_, total_);
  }
}

void ClRun::take(Launch& launch) {
  const Index units = launch.groups.at(launch.cut_side);
  const bool is_short = launch.time && *launch.time < 2 * Pacer::goal && units <= launch.sizes.most;
  if (!is_short) {
    take_in_portions(launch);
    return;
  }
  if (queued_ > Pacer::goal) await_queue();
  enqueue(launch, {0, units});
  queued_ += launch.time.value();
}

void ClRun::take_in_portions(Launch& launch) {
  const Index units = launch.groups.at(launch.cut_side);
  await_queue();
  Duration all{};
  for (Index first = 0; first < units;) {
    const Index portion =
        launch.may_be_cut ? launch.pacer.next(units - first, launch.sizes) : units;
    const auto start = Clock::now();
    enqueue(launch, {first, first + portion});
    await_queue();
    const Duration took = Clock::now() - start;
    all += took;
    first += portion;
    if (first < units) launch.pacer.learn(portion, took, launch.sizes);
  }
  launch.time = all;
}

void ClRun::enqueue(const Launch& launch, Range units) {
  ClShape offset{};
  ClShape items{launch.groups[0] * launch.group[0], launch.groups[1] * launch.group[1]};
  offset.at(launch.cut_side) = units.begin * launch.group.at(launch.cut_side);
  items.at(launch.cut_side) = units.size() * launch.group.at(launch.cut_side);
  const bool follows_launch = !log_.empty() && log_.back().work == Work::kernel;
  if (has_device_times() || (is_logged_ && !follows_launch))
    log_.push_back({Work::kernel, Clock::now()});
  queue_->enqueueNDRangeKernel(launch.kernel, range_of(offset), range_of(items),
                               range_of(launch.group), nullptr,
                               has_device_times() ? &log_.back().kernel : nullptr);
  done_ += launch.items_in(units.size());
}

/// Call it once the queue is empty.
void ClRun::log_end_of_launches() {
  if (!log_.empty() && log_.back().work == Work::kernel) log_.back().end = Clock::now();
}

void ClRun::await_queue() {
  queue_->finish();
  queued_ = {};
  told_ = Clock::now();
  (*listener_)(done_, total_);
}

std::vector<Span> ClRun::logged_spans() const {
  std::vector<Span> spans;
  for (const Logged& step : log_) {
    Duration begin = step.begin - log_.front().begin;
    Duration end = step.end - log_.front().begin;
    if (step.kernel() != nullptr) {
      // It may have waited in the queue for the one before it.
      if (!spans.empty()) begin = std::max(begin, spans.back().end);
      end = begin + device_time_of(step.kernel).value_or(Duration{});
    }
    spans.push_back(
        {static_cast<int>(step.work) - static_cast<int>(Work::copy_in), step.work, begin, end});
  }
  return spans;
}

}  // namespace speedlab
