// Tells each check of what a watched block does.
#pragma once

#include "compute/code/worker/emulator/checks/barrier_check.hpp"
#include "compute/code/worker/emulator/checks/bounds_check.hpp"
#include "compute/code/worker/emulator/checks/cost_count.hpp"
#include "compute/code/worker/emulator/checks/race_check.hpp"
#include "compute/code/worker/emulator/checks/stream_check.hpp"
#include "compute/code/worker/emulator/checks/thread_trail.hpp"
#include "compute/code/worker/emulator/checks/unset_check.hpp"
#include "compute/code/worker/emulator/checks/work_count.hpp"

namespace speedlab::worker {

struct Checks {
  CheckContext context;
  Ordering ordering{context.shadow};
  BoundsCheck bounds{context};
  UnsetCheck unset{context, ordering};
  RaceCheck races{context, ordering};
  BarrierCheck barriers{context};
  StreamCheck streams{context};
  ThreadTrail trail{context, unset};
  CostCount costs{context};
  WorkCount work{context};

  void on_launch(const Launch& launch) {
    work.on_launch(launch);
    context.shadow.begin_launch(launch);
    ordering.on_launch();
    trail.on_launch(launch);
  }

  void after_launch(const Launch& launch) {
    StreamCheck::after_launch(launch, unset.used());
    unset.after_launch(launch);
    work.after_launch(launch);
  }

  void on_block(const Block& block) {
    work.on_block(block);
    ordering.on_block(block);
    UnsetCheck::on_block(block);
  }

  void on_unwatched(const Block& block) {
    ordering.on_unwatched(block);
    work.on_unwatched();
    trail.on_unwatched(block);
  }

  void on_request(const Request& request, const Thread& first) {
    Site& site = context.sites[request.site];
    site.touch = first.touch;
    site.act = first.act();
    site.scope = first.touch == Touch::atomic ? first.scope : speedlab_cuda::Scope::device;
    if (first.touch == Touch::atomic && first.atomic == speedlab_cuda::Atomic::conditional)
      context.sites[first.peek].is_peek = true;
    costs.on_request(request, first);
    work.on_request(request, first);
  }

  /// Calls `make` to make the access, unless it ends the thread.
  template <class Make>
  bool on_access(const Request& request, const Thread& thread, const Make& make) {
    if (trail.is_on()) trail.before(request, thread);
    const BoundsCheck::Outcome outcome = bounds.on_access(request, thread);
    if (outcome == BoundsCheck::Outcome::ends_thread) {
      context.reporter.has_lost_work = request.block.launch->has_lost_threads = true;
      return false;
    }
    if (work.is_on || outcome != BoundsCheck::Outcome::inside ||
        thread.region->array.space == Space::constant) {
      make();
      trail.after_access();
      return true;
    }
    const Access access{request,        thread,
                        *thread.region, thread.region->offset_of(thread.cell),
                        thread.bytes,   context.sites[request.site]};
    unset.before(access);
    races.before(access);
    make();
    races.after(access);
    trail.after_access();
    return true;
  }

  void on_barrier(Block& block) {
    trail.on_barrier(block);
    barriers.on_barrier(block);
    ordering.on_barrier(block);
    work.on_barrier(block);
  }

  void on_grid_barrier(const Block& block) { ordering.on_grid_barrier(block); }

  void on_collective(Block& block, const Warp& warp, Lanes group) {
    barriers.on_collective(block, warp, group);
    const Thread& leader = block.first_of(warp)[__builtin_ctz(group)];
    ordering.on_collective(block, static_cast<std::size_t>(&warp - block.warps.data()), group,
                           leader.collective == speedlab_cuda::Collective::sync);
  }
};

}  // namespace speedlab::worker
