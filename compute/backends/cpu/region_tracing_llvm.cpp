// LLVM's runtime tells a tool, through OMPT, when each thread starts on a region and when it
// waits at a barrier, which in a plain `parallel for` is where its share is done.
#include <omp-tools.h>

#include "compute/backends/cpu/region_tracing.hpp"

namespace speedlab {
namespace {

void on_region(ompt_data_t*, const ompt_frame_t*, ompt_data_t* region, unsigned, int, const void*) {
  region->ptr =
      RegionTracing::current == nullptr ? nullptr : RegionTracing::current->enter_region();
}

void after_region(ompt_data_t*, ompt_data_t*, int, const void*) {
  if (RegionTracing::current != nullptr) RegionTracing::current->leave_region();
}

void on_share(ompt_scope_endpoint_t endpoint, ompt_data_t* region, ompt_data_t*, unsigned, unsigned,
              int) {
  busy_in_region.reset();
  const bool begins = endpoint == ompt_scope_begin && region != nullptr;
  traced_region = begins ? static_cast<Progress*>(region->ptr) : nullptr;
  if (traced_region != nullptr) busy_in_region.emplace(*traced_region);
}

void on_barrier(ompt_sync_region_t kind, ompt_scope_endpoint_t endpoint, ompt_data_t*, ompt_data_t*,
                const void*) {
  busy_in_region.reset();
  const bool goes_on =
      endpoint == ompt_scope_end && kind == ompt_sync_region_barrier_implicit_workshare;
  if (goes_on && traced_region != nullptr) busy_in_region.emplace(*traced_region);
}

int connect_hooks(ompt_function_lookup_t lookup, int, ompt_data_t*) {
  const auto connect = reinterpret_cast<ompt_set_callback_t>(lookup("ompt_set_callback"));
  connect(ompt_callback_parallel_begin, reinterpret_cast<ompt_callback_t>(on_region));
  connect(ompt_callback_parallel_end, reinterpret_cast<ompt_callback_t>(after_region));
  connect(ompt_callback_implicit_task, reinterpret_cast<ompt_callback_t>(on_share));
  connect(ompt_callback_sync_region, reinterpret_cast<ompt_callback_t>(on_barrier));
  return 1;
}

}  // namespace
}  // namespace speedlab

extern "C" ompt_start_tool_result_t* ompt_start_tool(unsigned, const char*) {
  static ompt_start_tool_result_t tool{speedlab::connect_hooks, [](ompt_data_t*) {}, {}};
  return &tool;
}
