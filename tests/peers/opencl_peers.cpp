// Other programs' times on the first OpenCL device, for `scripts/bench opencl`. It uses nothing of
// Speedlab's but the textbook kernel, checks each answer, and prints "name seconds" lines.
// Usage: opencl-peers boost COUNT | opencl-peers bare SIDE KERNEL.cl

#define CL_TARGET_OPENCL_VERSION 120
#include <algorithm>
#include <boost/compute.hpp>
#include <chrono>
#include <iostream>
#include <numeric>
#include <random>

namespace {

namespace compute = boost::compute;

double median_of(std::vector<double> times) {
  std::ranges::sort(times);
  return times[times.size() / 2];
}

/// Repeats `work` for half a second, after a warm-up.
template <class Work>
double seconds_of(const Work& work) {
  using Clock = std::chrono::steady_clock;
  work();
  std::vector<double> times;
  for (const auto first = Clock::now();
       times.size() < 5 || Clock::now() - first < std::chrono::milliseconds(500);) {
    const auto start = Clock::now();
    work();
    times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
  }
  return median_of(times);
}

std::vector<cl_uint> random_values(std::size_t count, unsigned seed) {
  std::vector<cl_uint> values(count);
  std::ranges::generate(values, std::mt19937(seed));
  return values;
}

void require(bool is_right) {
  if (!is_right) throw std::runtime_error("The answer is wrong.");
}

/// The values are on the device already. The sum wraps at 32 bits, which is less work than ours.
void time_boost(compute::command_queue& queue, std::size_t count) {
  std::vector<cl_uint> host = random_values(count, 1);
  const compute::vector<cl_uint> values(host.begin(), host.end(), queue);
  compute::vector<cl_uint> sums(count, queue.get_context());
  cl_uint sum = 0;
  const double of_sum =
      seconds_of([&] { compute::reduce(values.begin(), values.end(), &sum, queue); });
  const double of_scan = seconds_of([&] {
    compute::inclusive_scan(values.begin(), values.end(), sums.begin(), queue);
    queue.finish();
  });
  std::vector<cl_uint> got(count);
  compute::copy(sums.begin(), sums.end(), got.begin(), queue);
  std::inclusive_scan(host.begin(), host.end(), host.begin());
  require(got == host && sum == host.back());
  std::cout << "array-sum " << of_sum << "\nprefix-sum " << of_scan << '\n';
}

/// The textbook sum of two matrices, as a first OpenCL program has it.
void time_bare(compute::command_queue& queue, int side, const std::string& file) {
  const compute::context context = queue.get_context();
  const auto cells = static_cast<std::size_t>(side) * side;
  const std::size_t bytes = cells * sizeof(cl_uint);
  const std::vector<cl_uint> a = random_values(cells, 1);
  const std::vector<cl_uint> b = random_values(cells, 2);
  std::vector<cl_uint> c(cells);
  const std::array buffers{compute::buffer(context, bytes), compute::buffer(context, bytes),
                           compute::buffer(context, bytes)};
  compute::kernel kernel(compute::program::build_with_source_file(file, context), "solve");
  kernel.set_args(buffers[0], buffers[1], buffers[2], side, side);
  const std::size_t items = (static_cast<std::size_t>(side) + 15) / 16 * 16;
  const std::array<std::size_t, 2> all{items, items};
  const std::array<std::size_t, 2> group{16, 16};
  // The C calls, since Boost's ask for an event each time.
  const auto execute = [&](cl_command_queue on, cl_event* launch) {
    clEnqueueWriteBuffer(on, buffers[0].get(), CL_TRUE, 0, bytes, a.data(), 0, nullptr, nullptr);
    clEnqueueWriteBuffer(on, buffers[1].get(), CL_TRUE, 0, bytes, b.data(), 0, nullptr, nullptr);
    clEnqueueNDRangeKernel(on, kernel, 2, nullptr, all.data(), group.data(), 0, nullptr, launch);
    clEnqueueReadBuffer(on, buffers[2].get(), CL_TRUE, 0, bytes, c.data(), 0, nullptr, nullptr);
  };
  const double whole = seconds_of([&] { execute(queue, nullptr); });
  const compute::command_queue profiled(context, queue.get_device(),
                                        compute::command_queue::enable_profiling);
  std::vector<double> kernels(15);
  for (double& seconds : kernels) {
    compute::event launch;
    execute(profiled, &launch.get());
    seconds = static_cast<double>(launch.duration<std::chrono::nanoseconds>().count()) / 1e9;
  }
  for (std::size_t cell = 0; cell < cells; ++cell) require(c[cell] == a[cell] + b[cell]);
  std::cout << "whole " << whole << "\nkernel " << median_of(kernels) << '\n';
}

}  // namespace

int main(int argc, char** argv) try {
  const std::vector<std::string> words(argv + 1, argv + argc);
  compute::command_queue& queue = compute::system::default_queue();
  if (words.at(0) == "boost") {
    time_boost(queue, std::stoul(words.at(1)));
  } else {
    time_bare(queue, std::stoi(words.at(1)), words.at(2));
  }
  return 0;
} catch (const std::exception& error) {
  std::cerr << "opencl-peers: " << error.what() << '\n';
  return 1;
}
