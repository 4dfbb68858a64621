// What one chosen thread reads and writes, in order; or which thread writes one chosen cell.
#pragma once

#include <deque>

#include "compute/code/worker/emulator/checks/unset_check.hpp"

namespace speedlab::worker {

class ThreadTrail {
 public:
  ThreadTrail(CheckContext& context, const UnsetCheck& unset) : context_(context), unset_(unset) {}

  /// `text` has the three numbers of its blockIdx, and then those of its threadIdx.
  void follow(const char* text) {
    int* block = summary_.actor.block;
    int* thread = summary_.actor.thread;
    follows_ = std::sscanf(text, "%d %d %d %d %d %d", block, block + 1, block + 2, thread,
                           thread + 1, thread + 2) == 6;
  }

  /// `text` has the number of one of `solve`'s parameters, and an offset in bytes.
  void find_writer(const char* text) {
    finds_writer_ = std::sscanf(text, "%d %lld", &parameter_, &offset_) == 2;
  }

  [[nodiscard]] bool is_on() const { return follows_ || finds_writer_; }

  /// The blocks of the running launch that it must see.
  [[nodiscard]] Extent needed_blocks() const { return blocks_; }

  void on_launch(const Launch& launch) {
    if (finds_writer_) blocks_ = {0, launch.blocks()};
    if (!follows_) return;
    const std::int64_t block = number_in(launch.grid, summary_.actor.block);
    rank_ = static_cast<int>(number_in(launch.block, summary_.actor.thread));
    blocks_ = block >= 0 && rank_ >= 0 ? Extent{block, block + 1} : Extent{};
    if (!blocks_.is_empty()) ++summary_.numbers[0];
    if (launch.number > 1) return;
    // An index one beyond the last is the size.
    summary_.other = launch.actor(launch.blocks() - 1, launch.block_threads() - 1, {}, Act::read);
    for (int& last : summary_.other.block) ++last;
    for (int& last : summary_.other.thread) ++last;
  }

  void on_unwatched(const Block& block) {
    if (block.number >= blocks_.first && block.number < blocks_.last) is_cut_short_ = true;
  }

  void before(const Request& request, const Thread& thread) {
    const Region* region = thread.region;
    const std::int64_t offset = region != nullptr ? region->offset_of(thread.cell) : 0;
    if (finds_writer_ && region != nullptr && thread.act() != Act::read &&
        region->array.parameter == parameter_ && offset <= offset_ &&
        offset_ < offset + thread.bytes) {
      summary_ = request.note(Event::writer, thread, context_.places);
    }
    if (!is_followed(request.block, thread)) return;
    Observation& step = add(request.block, thread, request.site);
    step = with_access(step, region, thread.cell, thread.bytes);
    step.numbers[2] = static_cast<std::int64_t>(thread.content);
    if (region == nullptr || !region->holds(thread.cell, thread.bytes)) {
      step.numbers[3] = static_cast<std::int64_t>(StepEnd::outside);
      return;
    }
    if ((thread.cell & (thread.width - 1)) != 0) {
      step.numbers[3] = static_cast<std::int64_t>(StepEnd::misaligned);
      return;
    }
    if (thread.act() != Act::write &&
        unset_.is_unset(*region, offset, thread.bytes, &request.block))
      step.numbers[3] = static_cast<std::int64_t>(StepEnd::unset);
    open_cell_ = region->data() + offset;
    std::memcpy(step.offsets, open_cell_, kept_of(step.width));
  }

  /// The thread has gone on to its next access, but has not made that one.
  void after_access() {
    if (const char* cell = std::exchange(open_cell_, nullptr))
      std::memcpy(steps_.back().offsets + warp_lanes / 2, cell, kept_of(steps_.back().width));
  }

  void on_barrier(const Block& block) {
    if (!follows_ || blocks_.is_empty()) return;
    const Thread& thread = block.threads[static_cast<std::size_t>(rank_)];
    if (!is_followed(block, thread) || thread.step != Step::barrier) return;
    add(block, thread, place_of(thread, context_.places)).numbers[3] =
        static_cast<std::int64_t>(StepEnd::barrier);
  }

  void send() {
    if (!is_on()) return;
    after_access();  // The thread may have crashed since.
    for (const Observation& step : steps_) send_note(step);
    if (follows_) summary_.event = Event::followed;
    summary_.numbers[2] = is_cut_short_ ? 1 : 0;
    if (summary_.event != Event{}) send_note(summary_);
    follows_ = finds_writer_ = false;  // The worker's end would send it all again.
  }

 private:
  // Of a longer trail, the start and the end are kept.
  static constexpr std::size_t first_steps = 400;
  static constexpr std::size_t last_steps = 100;

  static std::size_t kept_of(std::int64_t bytes) {
    return std::min(static_cast<std::size_t>(bytes), sizeof(Observation::offsets) / 2);
  }

  /// −1 for an index that lies outside.
  static std::int64_t number_in(const dim3& size, const int* index) {
    const std::int64_t sides[]{size.x, size.y, size.z};
    if (index[0] >= sides[0] || index[1] >= sides[1] || index[2] >= sides[2]) return -1;
    return index[0] + sides[0] * (index[1] + sides[1] * index[2]);
  }

  [[nodiscard]] bool is_followed(const Block& block, const Thread& thread) const {
    return follows_ && !blocks_.is_empty() && block.number == blocks_.first && thread.rank == rank_;
  }

  Observation& add(const Block& block, const Thread& thread, Place place) {
    after_access();
    if (steps_.size() == first_steps + last_steps) steps_.erase(steps_.begin() + first_steps);
    Observation& step =
        steps_.emplace_back(block.note(Event::step, thread, context_.places.stack_of(place)));
    step.numbers[0] = summary_.numbers[1]++;
    step.numbers[1] = static_cast<std::int64_t>(block.launch->number);
    return step;
  }

  CheckContext& context_;
  const UnsetCheck& unset_;
  bool follows_ = false;
  bool finds_writer_ = false;
  bool is_cut_short_ = false;
  int parameter_ = -1;
  long long offset_ = 0;
  Extent blocks_;
  int rank_ = -1;
  std::deque<Observation> steps_;
  const char* open_cell_ = nullptr;  ///< Of the last step, until its new value is known.
  Observation summary_;
};

}  // namespace speedlab::worker
