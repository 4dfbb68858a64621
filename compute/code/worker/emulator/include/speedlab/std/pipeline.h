// libcu++'s pipelines. Copies are done at once, so only the order between threads is left to keep:
// consumers wait for a stage's commits, and producers wait for its releases.
#pragma once

#include "../../cuda_pipeline_primitives.h"
#include "barrier.h"

#pragma clang force_cuda_host_device begin
namespace cuda {

enum class pipeline_role { producer, consumer };

namespace detail {

/// The counts only grow, so one pair serves every batch that passes through the stage.
template <thread_scope Scope>
struct PipelineStage {
  atomic<unsigned, Scope> commits;
  atomic<unsigned, Scope> releases;
};

}  // namespace detail

template <thread_scope Scope, ::std::uint8_t Stages>
struct pipeline_shared_state {
  detail::PipelineStage<Scope> stages[Stages];
};

template <thread_scope Scope>
class pipeline {
 public:
  pipeline(detail::PipelineStage<Scope>* stages, unsigned stage_count, unsigned producers,
           unsigned consumers)
      : stages_(stages), stage_count_(stage_count), producers_(producers), consumers_(consumers) {}

  void producer_acquire() {
    wait_for(stage(produced_).releases, produced_ / stage_count_ * consumers_);
  }
  void producer_commit() { stage(produced_++).commits.fetch_add(1, memory_order_release); }
  void consumer_wait() {
    wait_for(stage(consumed_).commits, (consumed_ / stage_count_ + 1) * producers_);
  }
  void consumer_release() { stage(consumed_++).releases.fetch_add(1, memory_order_release); }

 private:
  detail::PipelineStage<Scope>& stage(unsigned batch) { return stages_[batch % stage_count_]; }
  static void wait_for(const atomic<unsigned, Scope>& count, unsigned wanted) {
    while (count.load(memory_order_relaxed) < wanted) {
    }
    cuda::atomic_thread_fence(memory_order_acquire, Scope);
  }

  detail::PipelineStage<Scope>* stages_;
  unsigned stage_count_;
  unsigned producers_;
  unsigned consumers_;
  unsigned produced_ = 0;
  unsigned consumed_ = 0;
};

/// One thread's own copies need no order.
template <>
class pipeline<thread_scope_thread> {
 public:
  void producer_acquire() {}
  void producer_commit() {}
  void consumer_wait() {}
  void consumer_release() {}
};

inline pipeline<thread_scope_thread> make_pipeline() { return {}; }
template <::std::uint8_t Pending>
void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}
template <thread_scope Scope>
void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<Scope>&) {}

namespace detail {

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
pipeline<Scope> start_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                               unsigned producers, unsigned consumers) {
  if (group.thread_rank() == 0)
    for (auto& stage : state->stages) new (&stage) PipelineStage<Scope>{0, 0};
  group.sync();
  return {state->stages, Stages, producers, consumers};
}

}  // namespace detail

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state) {
  return detail::start_pipeline(group, state, group.size(), group.size());
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                              ::std::size_t producers) {
  return detail::start_pipeline(group, state, producers, group.size() - producers);
}

template <class Group, thread_scope Scope, ::std::uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                              pipeline_role role) {
  // The first stage's counter is borrowed to count the producers.
  cuda::make_pipeline(group, state);
  auto& count = state->stages[0].commits;
  if (role == pipeline_role::producer) count.fetch_add(1, memory_order_relaxed);
  group.sync();
  const ::std::size_t producers = count.load(memory_order_relaxed);
  group.sync();
  return cuda::make_pipeline(group, state, producers);
}

template <class Group, class Size, thread_scope Scope>
void memcpy_async(const Group& group, void* to, const void* from, Size bytes, pipeline<Scope>&) {
  detail::copy_share(group.thread_rank(), group.size(), to, from, bytes);
}
template <class Size, thread_scope Scope>
void memcpy_async(void* to, const void* from, Size bytes, pipeline<Scope>&) {
  detail::copy_share(0, 1, to, from, bytes);
}

}  // namespace cuda
#pragma clang force_cuda_host_device end
