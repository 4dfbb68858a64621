#include "compute/diagnosis/gpu_diagnosis.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "compute/analysis/check_words.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/diagnosis/gpu_causes.hpp"
#include "compute/diagnosis/gpu_tallies.hpp"

namespace speedlab {
namespace {

GpuCard card_for(const GpuInfo* gpu, const std::optional<Multiprocessor>& room) {
  if (gpu != nullptr && room) return {"This " + gpu->name, gpu->multiprocessors, room->threads};
  return {"A modest card, the RTX 3060,", 28, 1536};
}

void add_counted_lines(const GpuWork& work, const GpuCard& card, Diagnosis& diagnosis) {
  const double whole = weight_of(work, card);
  for (const auto& [place, weight] : weights_by_line(work, card)) {
    if (place.line > 0 && weight > 0.001 * whole)
      diagnosis.lines.push_back({place, weight / whole});
  }
}

/// So that a reader who has seen Check's warning does not look for it in vain.
void remark_on_slight_lines(const Inspection& inspection, Diagnosis& diagnosis) {
  std::set<int> lines;
  for (const LineCost& cost : inspection.costs) {
    const BottleneckKind kind =
        cost.example.is_shared ? BottleneckKind::bank_conflict : BottleneckKind::uncoalesced;
    if (is_slow(cost) && cost.header.empty() &&
        std::ranges::count(diagnosis.causes, kind, &Bottleneck::kind) == 0)
      lines.insert(cost.line);
  }
  if (lines.empty()) return;
  diagnosis.remarks.push_back(
      fmt::format("Check finds a slow access at {} {}, but curing that alone would spare little of "
                  "the counted work.",
                  lines.size() > 1 ? "lines" : "line", fmt::join(lines, ", ")));
}

void remark_on_counting(const GpuWork& work, Index asked_size, Diagnosis& diagnosis) {
  double blocks = 0;
  double watched = 0;
  for (const GpuLaunches& launches : work.launches) {
    blocks += launches.counts.blocks;
    watched += launches.counts.watched_blocks;
  }
  std::string how =
      fmt::format("The work was counted on the CPU at size {}", group_digits(work.size));
  if (work.size != asked_size) how += ", since that failed at the full size";
  how += watched < blocks ? fmt::format(", in {} of the {} blocks, and scaled to all.",
                                        rounded_count(watched), rounded_count(blocks))
                          : ", in every block.";
  diagnosis.remarks.push_back(
      how + " A line's share is its part of that counted work, and not of a time.");

  const auto any = [&](const auto& test) { return std::ranges::any_of(work.launches, test); };
  if (any([](const GpuLaunches& one) { return one.counts.is_cut_short != 0; }))
    diagnosis.remarks.emplace_back(
        "A block was too long to be counted to its end, so the totals are lower bounds.");
  if (any([](const GpuLaunches& one) { return one.counts.follows_gap != 0; }))
    diagnosis.remarks.emplace_back(
        "Not every block ran, so later launches met unfinished data. That matters only where the "
        "data chooses their branches or indices.");
  if (any([](const GpuLaunches& one) { return one.sites.empty(); }))
    diagnosis.remarks.emplace_back(
        "The work inside a library's kernels, such as Thrust's, is not counted.");
}

/// Gives the work, which is empty if it could not be counted.
GpuWork add_counted_causes(const Subject& subject, const GpuCard& card, Diagnosis& diagnosis) {
  GpuWork work;
  try {
    work = count_gpu_work(subject);
  } catch (const Unavailable& obstacle) {
    diagnosis.remarks.push_back(fmt::format("Its work was not counted. {}", obstacle.what()));
    return work;
  }
  if (work.launches.empty()) {
    diagnosis.remarks.emplace_back("It launched no kernel.");
  } else {
    remark_on_counting(work, subject.result.job.input.size, diagnosis);
  }
  std::ranges::move(gpu_causes(work, card, *subject.file.code),
                    std::back_inserter(diagnosis.causes));
  add_counted_lines(work, card, diagnosis);
  add_work_tallies(work, diagnosis);
  remark_on_slight_lines(subject.file.inspection_for(subject.result.job), diagnosis);
  return work;
}

}  // namespace

void diagnose_on_gpu(const Subject& subject, Diagnosis& diagnosis) {
  const GpuInfo* gpu = subject.report.gpu();
  const std::optional<Multiprocessor> room =
      gpu != nullptr ? multiprocessor_of(subject.report.plan.gpu) : std::nullopt;
  const GpuWork work = add_counted_causes(subject, card_for(gpu, room), diagnosis);

  const std::optional<Measurement>& measured = subject.result.measurement();
  const bool has_own_copies =
      std::ranges::count(diagnosis.causes, BottleneckKind::copies, &Bottleneck::kind) > 0;
  if (const auto copies = measured && !has_own_copies ? harness_copies(*measured) : std::nullopt)
    diagnosis.causes.push_back(*copies);

  const std::optional<Program>& program = subject.file.program;
  if (!program) {
    diagnosis.remarks.emplace_back(
        "Registers and spills need nvcc 12 or 13. On Ubuntu 24.04: sudo apt-get install "
        "nvidia-cuda-toolkit");
    return;
  }
  add_kernel_tallies(program->log, work, room, diagnosis);
  if (gpu == nullptr) {
    diagnosis.remarks.push_back(fmt::format(
        "Registers and spills are those of {} with {}. A time and the occupancy need a GPU.",
        program->toolchain.title, program->toolchain.choice.back()));
  }
}

}  // namespace speedlab
