// The worker that checks CUDA code on the CPU. docs/checking.md says how it works.
#include "compute/code/worker/emulator/host_calls.hpp"

namespace speedlab::worker {
namespace {

/// Does for `solve` what the GPU's worker does. An execution in parts is the one that is counted.
class EmulatedGpu {
 public:
  void load() {
    for (int index = 0; index < buffers.count; ++index) {
      const Layout& layout = buffers.all[index].layout;
      if (layout.role == Role::value) continue;
      if (regions_[index] != nullptr) allocations.release(*regions_[index]);
      Region& region = *(regions_[index] = &allocations.allocate(Space::global, layout.bytes));
      region.array.parameter = index;
      region.poison = layout.poison;
      if (layout.role != Role::out) region.note_set(region.begin, layout.bytes);
    }
  }

  [[nodiscard]] void* address_of(int parameter) const {
    return regions_[parameter] == nullptr ? nullptr : regions_[parameter]->data();
  }

  static void poison() {}
  static void lock_input(const Buffer&) {}
  static const Span* spans() { return nullptr; }
  static void finish(Summary&) { sites.send_costs(); }

  void execute(const Value* values) {
    sums_.find();
    sums_.clear();
    for_buffers(
        [](char* host, char* device, std::size_t bytes) { std::memcpy(device, host, bytes); });
    budget.start();
    speedlab_solve(values);
    ++waits;
    for_buffers(
        [](char* host, char* device, std::size_t bytes) { std::memcpy(host, device, bytes); });
  }

  int execute_in_parts(const Value* values, double /*start*/) {
    sites.is_counting = true;
    execute(values);
    sites.is_counting = false;
    return 0;
  }

 private:
  template <class Visit>
  void for_buffers(const Visit& visit) const {
    for (int index = 0; index < buffers.count; ++index) {
      const Region* region = regions_[index];
      if (region == nullptr) continue;
      if (region->is_freed) stop_with(with_access(host_note(Event::bad_free), region, 0, 0));
      visit(buffers.all[index].data, region->data(), region->array.bytes);
    }
  }

  Region* regions_[most_parameters]{};
  Sums sums_;
};

[[gnu::constructor(101)]] void prepare_emulator() {
  watch_for_faults();
  receive_setup();
  variables.receive_all();
  variables.add_neutral(reinterpret_cast<Address>(threadIdx), sizeof threadIdx);
  variables.add_neutral(reinterpret_cast<Address>(blockIdx), sizeof blockIdx);
  variables.add_neutral(reinterpret_cast<Address>(&blockDim), sizeof blockDim);
  variables.add_neutral(reinterpret_cast<Address>(&gridDim), sizeof gridDim);
  before_last_words = [] {
    unset_reads.send();
    sites.send_costs();
  };
  budget.start();
  install(setup.trapping_processes);
}

}  // namespace
}  // namespace speedlab::worker

// NOLINTNEXTLINE(readability-identifier-naming): the linker's --wrap sends main() here.
extern "C" int __wrap_main(int argc, char** argv) {
  using namespace speedlab::worker;
  sites.is_counting = true;
  run_program_if_asked(argc, argv);
  sites.is_counting = false;
  static EmulatedGpu gpu;
  static Worker<EmulatedGpu> worker(gpu);
  worker.serve();
}
