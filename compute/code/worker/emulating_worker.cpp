// The worker that checks CUDA code on the CPU. docs/checking.md says how it works.
#include "compute/code/worker/emulator/api/all.hpp"
#include "compute/code/worker/emulator/host_hooks.hpp"
#include "compute/code/worker/emulator/launch_calls.hpp"
#include "compute/code/worker/emulator/stream_calls.hpp"
#include "compute/code/worker/orders.hpp"

namespace speedlab::worker {
namespace {

double number_in(const char* variable) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::atof(text) : 0;
}

/// Does for `solve` what the GPU's worker does. An execution in parts is the one that is counted.
class EmulatedGpu {
 public:
  void load() {
    const Turn gpu;
    for (int index = 0; index < buffers.count; ++index) {
      const Layout& layout = buffers.all[index].layout;
      if (layout.role == Role::value || setup.has_host_pointers) continue;
      if (regions_[index] != nullptr) gpu->allocations.release(*regions_[index]);
      Region& region = *(regions_[index] = &gpu->allocations.allocate(Space::global, layout.bytes));
      region.array.parameter = index;
      region.pattern = 0x01010101U * layout.poison;
      region.born = gpu->launches;
      if (layout.role != Role::out) region.set = {0, layout.bytes};
    }
  }

  [[nodiscard]] void* address_of(int parameter) const {
    if (setup.has_host_pointers) return buffers.all[parameter].data;
    return regions_[parameter] == nullptr ? nullptr : regions_[parameter]->data();
  }

  static void poison() {}
  static void lock_input(const Buffer&) {}
  static const Span* spans() { return nullptr; }
  static void finish(Summary&) { Turn()->send_totals(); }

  void execute(const Value* values) {
    execute(values, emulator->checks.work.is_on ? WatchBudget::ample : WatchBudget::modest);
  }

  int execute_in_parts(const Value* values, double /*start*/) {
    emulator->checks.costs.is_counting = true;
    execute(values, WatchBudget::ample);
    emulator->checks.costs.is_counting = false;
    // Only the call at the full size is still to come.
    emulator->grids.time.shorten_to(number_in("SPEEDLAB_FULL_SIZE_SECONDS"));
    return 0;
  }

 private:
  void execute(const Value* values, std::int64_t watched_steps) {
    sums_.find();
    sums_.clear();
    for_buffers([](const Buffer& buffer, const Region& region) {
      std::memcpy(region.data(), buffer.data, buffer.layout.bytes);
    });
    emulator->kernels.renew_credit();
    emulator->grids.budget.renew(watched_steps);
    emulator->grids.time.start();
    speedlab_solve(values);
    TimeLimit::stop();
    emulator->streams.wait_for_all();
    for_buffers([](const Buffer& buffer, const Region& region) {
      std::memcpy(buffer.data, region.data(), buffer.layout.bytes);
      if (!buffer.layout.is_spare) emulator->checks.unset.convict(region.doubts);
    });
  }

  template <class Visit>
  void for_buffers(const Visit& visit) const {
    for (int index = 0; index < buffers.count; ++index) {
      const Region* region = regions_[index];
      if (region == nullptr) continue;
      if (region->is_freed) stop_with(with_access(host_note(Event::bad_free), region, 0, 0));
      visit(buffers.all[index], *region);
    }
  }

  Region* regions_[most_parameters]{};
  Sums sums_;
};

/// A block that is not watched has strayed beyond the margins.
void on_bad_address(int number, siginfo_t* info, void* context) {
  if (core.running == nullptr) on_signal(number, info, context);
  const auto address = reinterpret_cast<Address>(info->si_addr);
  const Region* region = emulator->allocations.find(address);
  Observation note =
      kernel_note(region != nullptr ? stray_event(region, address) : Event::wild_pointer);
  note.actor.act = Act::touch;
  stop_with(with_access(note, region, info->si_code == SI_KERNEL ? ~Address{0} : address, 4));
}

void handle(int number, void (*handler)(int, siginfo_t*, void*)) {
  struct sigaction action{};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_RESTART | (number == SIGSEGV ? SA_ONSTACK : 0);
  sigaction(number, &action, nullptr);
}

[[gnu::constructor(101)]] void prepare_emulator() {
  watch_for_faults();
  receive_setup();
  emulator = new Emulator(number_in("SPEEDLAB_CHECK_SECONDS"), number_in("SPEEDLAB_CHECK_PATIENCE"),
                          static_cast<std::size_t>(number_in("SPEEDLAB_CHECK_BYTES")));
  if (const char* word = std::getenv("SPEEDLAB_SHARED_WORD"))
    emulator->grids.trial_word = static_cast<std::uint32_t>(std::atoll(word));
  if (const char* blocks = std::getenv("SPEEDLAB_COUNT_WORK")) {
    emulator->checks.work.is_on = true;
    emulator->checks.work.is_sampling = std::string_view(blocks) == "sample";
  }
  if (const char* thread = std::getenv("SPEEDLAB_FOLLOW")) emulator->checks.trail.follow(thread);
  if (const char* cell = std::getenv("SPEEDLAB_FIND_WRITER"))
    emulator->checks.trail.find_writer(cell);
  before_last_words = [] {
    TimeLimit::stop();
    ++depth_in_emulator;
    emulator->strays.send();
    emulator->send_totals();
  };
  handle(SIGSEGV, on_bad_address);
  handle(SIGPROF, [](int, siginfo_t*, void*) { emulator->grids.time.tick(); });
  emulator->grids.time.start();
  install(setup.trapping_processes);
}

}  // namespace
}  // namespace speedlab::worker

// NOLINTNEXTLINE(readability-identifier-naming): the linker's --wrap sends main() here.
extern "C" int __wrap_main(int argc, char** argv) {
  using namespace speedlab::worker;
  emulator->checks.costs.is_counting = true;
  run_program_if_asked(argc, argv);
  emulator->checks.costs.is_counting = false;
  TimeLimit::stop();
  static EmulatedGpu gpu;
  static Worker<EmulatedGpu> worker(gpu);
  worker.serve();
}
