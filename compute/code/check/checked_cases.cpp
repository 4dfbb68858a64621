#include "compute/code/check/checked_cases.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>
#include "compute/base/quantities.hpp"
#include "compute/code/call_grids.hpp"
#include "compute/code/lab/lab_cases.hpp"
#include "compute/code/worker_harness.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

/// Takes one worker through the awkward cases, the counted one and, for CUDA, the full size.
class CheckedCases {
 public:
  CheckedCases(const CheckTarget& target, WorkerLink& worker, CheckedRun& run)
      : target_(target),
        oracle_(*target.tools.oracle),
        sizes_(oracle_.workload->size),
        worker_(worker),
        run_(run),
        runner_(oracle_, target.tools.cancel) {}

  /// The counted size is run even after a wrong answer, since its cause may show only there.
  void run_all() {
    const Input counted{modest_input(oracle_, {counted_size(), target_.scope.options}).size,
                        target_.scope.options};
    std::vector<Case> cases =
        awkward_cases(oracle_, {sizes_.initial, counted.options}, worker_.setting().block);
    // A product's work grows with the cube, and two tiles and a bit show what four would.
    std::erase_if(cases, [&](const Case& one) {
      if (is_interpreted()) return is_too_much_to_interpret(one);
      return sizes_.shape == Shape::square && !one.units &&
             one.input.size > std::max<Index>(65, oracle_.smallest + 1);
    });
    add_small_lab_cases(cases);
    run_.largest_size = run_.counted_size = counted.size;
    for (const Case& one : cases) {
      if (!one.units) run_.largest_size = std::max(run_.largest_size, one.input.size);
    }
    try {
      runner_.require_all(worker_, cases);
      if (target_.program.purpose == Purpose::finding_races) grow_until_parallel();
    } catch (const CaseFailure& failure) {
      if (!worker_.is_idle()) throw;
      run_.wrong = failure;
      if (is_interpreted())
        return;  // A kernel that does all the work in each item would take minutes.
    }
    try {
      runner_.require_all(worker_, {runner_.counted(counted)});
    } catch (const CaseFailure& failure) {
      if (!run_.wrong && !worker_.is_idle()) throw;
      if (!run_.wrong) run_.wrong = failure;
    }
    if (target_.program.purpose == Purpose::emulating && !run_.wrong) run_full_size();
  }

  /// The emulator watches a counted case most closely, and finds the line that writes its answer.
  void run_only(Case one) {
    one.is_counted = target_.program.purpose == Purpose::emulating;
    try {
      run_.right = runner_.show(worker_, one);
    } catch (const CaseFailure& failure) {
      if (!worker_.is_idle()) throw;
      run_.wrong = failure;
    }
  }

 private:
  [[nodiscard]] bool is_interpreted() const { return target_.file.backend == Backend::opencl; }

  /// Oclgrind does a few million instructions a second, so it gets the sizes at a block's edges.
  [[nodiscard]] bool is_too_much_to_interpret(const Case& one) const {
    const Index size = one.input.size;
    if (sizes_.shape == Shape::line) return (one.units ? one.units->size() : size) > 1031;
    if (one.units) return one.units->size() * size * std::max<Index>(size, 33) > 30'000;
    return size > 33 || (size > 9 && size != 16 && size != 17 && size != 33);
  }

  /// A race may need a teacher's special input. A hidden one must not show in a finding.
  void add_small_lab_cases(std::vector<Case>& cases) const {
    const auto bytes_of = [&](const Case& one) {
      return oracle_.workload->memory(one.input.size, one.input.options);
    };
    Index most_bytes = 0;
    for (const Case& one : cases) most_bytes = std::max(most_bytes, 2 * bytes_of(one));
    for (std::size_t index = 0; index < oracle_.cases.size(); ++index) {
      const Case one =
          case_of_lab(oracle_, index, {target_.scope.full_size, target_.scope.options});
      if (!oracle_.cases[index].is_hidden && bytes_of(one) <= most_bytes &&
          oracle_.workload->misfit(one.input) == nullptr) {
        cases.push_back(one);
      }
    }
  }

  /// A grid that is too small, or a sum that overflows, is right at small sizes.
  void run_full_size() {
    const Input input{target_.scope.full_size, target_.scope.options};
    const std::stop_token& cancel = target_.tools.cancel;
    // It is held here, in the worker and in its GPU. Where a real GPU will run it, less will do.
    constexpr Index most_beside_gpu = Index{1} << 30;
    const Index most_interpreted_items = target_.scope.is_only_run ? 4096 : 0;
    const Index bytes = oracle_.workload->memory(input.size, input.options);
    run_.full_size = FullSize::left_out;
    if (is_interpreted() && sizes_.items(input.size) > most_interpreted_items) return;
    if (4 * bytes > free_memory().bytes || (!target_.scope.is_only_run && bytes > most_beside_gpu))
      return;
    run_.full_size = FullSize::begun;
    const std::unique_ptr<Problem> problem = oracle_.workload->make_problem(input, cancel);
    const Slots slots = slots_of(*problem);
    worker_.name_call(size_call_label(input.size));
    worker_.load(slots);
    worker_.run(slots, {});
    run_.full_size = FullSize::done;
    const Judgement judgement = problem->judge_outputs(cancel);
    run_.largest_size = std::max(run_.largest_size, input.size);
    if (judgement.correct) return;
    run_.wrong.emplace(Failure::wrong_answer,
                       fmt::format("At size {}: {} It was right at the smaller sizes.",
                                   group_digits(input.size), wrong_answer_text(judgement)));
    if (target_.scope.is_only_run) run_.wrong->call = shown_call_of(oracle_, *problem, judgement);
  }

  /// Whole tiles and warps, so that the counts are those of a large problem.
  [[nodiscard]] Index counted_size() const {
    if (is_interpreted()) return sizes_.shape == Shape::square ? 32 : 1024;
    // A lab with a small default size, such as N bodies, does much work for each item.
    const auto modest = static_cast<Index>(
        std::bit_floor(static_cast<std::uint64_t>(std::max<Index>(sizes_.initial / 16, 64))));
    const Index usual = sizes_.shape == Shape::square ? 64 : std::min<Index>(4096, modest);
    const Index most = oracle_.workload->has_more_sizes()
                           ? std::min(sizes_.largest, std::max<Index>(sizes_.initial, 33))
                           : sizes_.largest;
    return target_.scope.counted_size.value_or(std::clamp(usual, oracle_.smallest, most));
  }

  /// Code may keep to one thread while the problem is small.
  void grow_until_parallel() {
    const std::string code = whole_code(target_.file);
    const auto has = [&](const char* word) { return code.find(word) != std::string::npos; };
    const bool may_start_threads = has("parallel") || has("thread") || has("async");
    if (!may_start_threads || worker_.setting().has_lanes_as_threads) return;
    // Tasks and queues often begin to share work only beyond a cutoff. A workload whose usual array
    // is far longer than this does little for each item.
    constexpr Index long_array = 1'000'003;
    const Index longer = std::min(long_array, target_.scope.full_size);
    if (sizes_.shape == Shape::line && !oracle_.workload->has_more_sizes() &&
        sizes_.initial > 4 * long_array && longer > run_.largest_size &&
        oracle_.workload->buffer_bytes(longer) >= longer) {
      runner_.require_all(worker_, {{{run_.largest_size = longer, target_.scope.options}}});
    }
    const Index factor = sizes_.shape == Shape::square || sizes_.is_exponent ? 2 : 4;
    const auto deadline = Clock::now() + std::chrono::seconds(2);
    while (!runner_.has_seen_team() && run_.largest_size < target_.scope.full_size) {
      run_.may_hide_threads = Clock::now() > deadline;
      if (run_.may_hide_threads) return;
      run_.largest_size = std::min(factor * run_.largest_size, target_.scope.full_size);
      runner_.require_all(worker_, {{.input = {run_.largest_size, target_.scope.options},
                                     .own_seed = seed_of_problems}});
    }
  }

  const CheckTarget& target_;
  const Oracle& oracle_;
  const SizeSpec& sizes_;
  WorkerLink& worker_;
  CheckedRun& run_;
  CaseRunner runner_;
};

}  // namespace

void run_checked_cases(const CheckTarget& target, WorkerLink& worker, CheckedRun& run) {
  CheckedCases cases(target, worker, run);
  target.scope.only != nullptr ? cases.run_only(*target.scope.only) : cases.run_all();
}

}  // namespace speedlab
