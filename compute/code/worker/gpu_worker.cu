// The worker for CUDA code. An execution is a built-in plain variant's: copies in, `solve`, and
// copies out.
#include "compute/code/worker/orders.hpp"

namespace speedlab::worker {
namespace {

void check(cudaError_t error) {
  if (error != cudaSuccess) give_up(Cause::gpu_error, error, cudaGetErrorString(error));
}

/// Holds the stream while the host queues the launches, as backends/cuda/stream_hold.hpp explains.
__global__ void wait_for_release(const volatile unsigned* released) {
  const long long start = clock64();
  while (*released == 0 && clock64() - start < 2'000'000) {
  }
}

class Gpu {
 public:
  explicit Gpu(int index) {
    cudaError_t error = cudaSetDevice(index);
    if (error == cudaSuccess) error = cudaFree(nullptr);
    if (error != cudaSuccess) give_up(Cause::setup, 0, cudaGetErrorString(error));
    for (cudaEvent_t& event : events_) check(cudaEventCreate(&event));
    check(cudaHostAlloc(&released_, sizeof *released_, cudaHostAllocMapped));
  }

  void load() {
    sums_.find();
    for (int index = 0; index < buffers.count; ++index) {
      const Layout& layout = buffers.all[index].layout;
      if (layout.role == Role::value || setup.has_host_pointers) continue;
      if (memory_[index] != nullptr) check(cudaFree(memory_[index]));
      if (cudaMalloc(&memory_[index], layout.bytes + 2 * guard) != cudaSuccess) {
        give_up(Cause::setup, 0, "the GPU has too little memory for the problem");
      }
      check(cudaMemset(memory_[index], layout.guard, layout.bytes + 2 * guard));
    }
  }

  [[nodiscard]] char* address_of(int parameter) const {
    if (setup.has_host_pointers) return buffers.all[parameter].data;
    return memory_[parameter] == nullptr ? nullptr : memory_[parameter] + guard;
  }

  void poison() const {
    for (int index = 0; index < buffers.count; ++index) {
      const Layout& layout = buffers.all[index].layout;
      if (layout.role == Role::out && !setup.has_host_pointers)
        check(cudaMemset(address_of(index), layout.poison, layout.bytes));
    }
    check(cudaDeviceSynchronize());
  }

  static void lock_input(const Buffer&) {}
  [[nodiscard]] const Span* spans() const { return spans_; }

  void execute(const Value* values) const {
    if (setup.has_host_pointers) {
      sums_.clear();
      launch(values);
      check(cudaDeviceSynchronize());
      return;
    }
    copy_in();
    launch(values);
    copy_out();
  }

  int execute_in_parts(const Value* values, double start) {
    if (setup.has_host_pointers) {  // The file's own copies cannot be told from its kernels.
      execute(values);
      spans_[0] = {1, Work::kernel, 0, nanoseconds() - start};
      return 1;
    }
    check(cudaEventRecord(events_[0]));
    copy_in();
    check(cudaEventRecord(events_[1]));
    *static_cast<volatile unsigned*>(released_) = 0;
    wait_for_release<<<1, 1>>>(released_);
    check(cudaEventRecord(events_[2]));
    launch(values);
    check(cudaEventRecord(events_[3]));
    *static_cast<volatile unsigned*>(released_) = 1;
    copy_out();
    check(cudaEventRecord(events_[4]));
    check(cudaEventSynchronize(events_[4]));

    const double copied_in = between(0, 1);
    const double solved = copied_in + between(2, 3);  // The hold is no part of an execution.
    spans_[0] = {0, Work::copy_in, 0, copied_in};
    spans_[1] = {1, Work::kernel, copied_in, solved};
    spans_[2] = {2, Work::copy_out, solved, solved + between(3, 4)};
    return 3;
  }

  /// Brings the inputs back too, so that Speedlab sees any change to them.
  void finish(Summary& summary) const {
    check(cudaDeviceSynchronize());
    for (int index = 0; index < buffers.count; ++index) {
      const Buffer& buffer = buffers.all[index];
      const Layout& layout = buffer.layout;
      if (layout.role == Role::value) continue;
      const bool is_on_host = setup.has_host_pointers;
      if (layout.role == Role::in && !is_on_host) {
        check(cudaMemcpy(buffer.data, address_of(index), layout.bytes, cudaMemcpyDeviceToHost));
      }
      const bool intact_before =
          is_on_host ? buffer.is_intact_before() : is_intact(memory_[index], layout.guard);
      const bool intact_after = is_on_host
                                    ? buffer.is_intact_after()
                                    : is_intact(address_of(index) + layout.bytes, layout.guard);
      if (intact_before && intact_after) continue;
      summary.overrun = index;
      summary.overrun_is_before = intact_before ? 0 : 1;
    }
  }

 private:
  static constexpr std::size_t guard = std::size_t{64} << 10;

  void copy_in() const {
    sums_.clear();
    for (int index = 0; index < buffers.count; ++index) {
      const Buffer& buffer = buffers.all[index];
      if (buffer.data == nullptr || buffer.layout.role == Role::out) continue;
      check(
          cudaMemcpy(address_of(index), buffer.data, buffer.layout.bytes, cudaMemcpyHostToDevice));
    }
  }

  static void launch(const Value* values) {
    speedlab_solve(values);
    check(cudaGetLastError());
  }

  void copy_out() const {
    for (int index = 0; index < buffers.count; ++index) {
      const Buffer& buffer = buffers.all[index];
      if (!buffer.is_output() || buffer.layout.is_spare) continue;
      check(
          cudaMemcpy(buffer.data, address_of(index), buffer.layout.bytes, cudaMemcpyDeviceToHost));
    }
  }

  [[nodiscard]] double between(int first, int second) const {
    float milliseconds = 0;
    check(cudaEventElapsedTime(&milliseconds, events_[first], events_[second]));
    return 1e6 * milliseconds;
  }

  static bool is_intact(const char* zone, std::uint8_t filling) {
    static char fetched[guard];
    check(cudaMemcpy(fetched, zone, guard, cudaMemcpyDeviceToHost));
    return holds_only(fetched, guard, filling);
  }

  Sums sums_;
  char* memory_[most_parameters]{};
  cudaEvent_t events_[5]{};
  unsigned* released_ = nullptr;
  Span spans_[3]{};
};

[[gnu::constructor(101)]] void prepare() {
  watch_for_faults();
  receive_setup();
  install(setup.refusing_processes);  // Starting CUDA may try a helper, and do without.
}

}  // namespace
}  // namespace speedlab::worker

// Every stream that a file makes is a blocking one. So its work begins after the copies in, and the
// copies out and the clock wait for it, at no cost to a file that makes none.
// NOLINTBEGIN(readability-identifier-naming): the linker's --wrap sends the calls here.
extern "C" cudaError_t __real_cudaStreamCreateWithPriority(cudaStream_t*, unsigned, int);

extern "C" cudaError_t __wrap_cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned /*flags*/,
                                                           int priority) {
  return __real_cudaStreamCreateWithPriority(stream, cudaStreamDefault, priority);
}

extern "C" cudaError_t __wrap_cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned /*flags*/) {
  return cudaStreamCreate(stream);
}

extern "C" int __wrap_main(int /*argc*/, char** /*argv*/) {
  using namespace speedlab::worker;
  static Gpu gpu(setup.gpu);
  install(setup.trapping_processes);
  static Worker<Gpu> worker(gpu);
  worker.serve();
}
// NOLINTEND(readability-identifier-naming)
