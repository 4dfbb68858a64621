#include "compute/diagnosis/limit_cause.hpp"

#include <fmt/format.h>

#include "compute/analysis/bounds.hpp"
#include "compute/analysis/labels.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// Above this share, no cure can gain 1.5×.
constexpr double near_limit = 0.67;

const char* way_past(claim::Resource resource) {
  switch (resource) {
    case claim::Resource::memory:
      return "it can move fewer bytes";
    case claim::Resource::arithmetic:
      return "another algorithm does less work";
    case claim::Resource::bus:
      break;
  }
  return "the data stay on the GPU for more work";
}

/// A serial file may be meant so, and this is therefore no cause.
std::string on_idle_cores(const Subject& subject) {
  const int cores = subject.report.machine.cpu.allowed_cores;
  if (!is_serial(subject.result.job.backend) || cores < 2) return "";
  return fmt::format(
      "It uses 1 of the {} cores here. #pragma omp parallel for shares a loop of independent "
      "steps among them.",
      cores);
}

}  // namespace

void weigh_against_limit(const Subject& subject, Diagnosis& diagnosis) {
  diagnosis.limit =
      join_parts({bound_sentences(subject.report, subject.result), on_idle_cores(subject)}, " ");
  const std::optional<claim::AtLimit> limit = limit_reached(subject.report, subject.result);
  if (!limit || limit->share < near_limit) return;
  // The bus says nothing of the kernels, whose causes stand.
  if (limit->resource != claim::Resource::bus) {
    std::erase_if(diagnosis.causes,
                  [](const Bottleneck& cause) { return cause.kind != BottleneckKind::copies; });
    diagnosis.flag.clear();
  }
  constexpr std::array limits{"the measured memory bandwidth", "the measured speed of arithmetic",
                              "the measured speed of the bus to the GPU"};
  // The limit is that of the cores in use, and more of them may lift it.
  const int threads = subject.result.workers();
  const bool leaves_cores =
      !on_device(subject.result.job.backend) && threads < subject.report.machine.cpu.allowed_cores;
  const std::string where = leaves_cores ? " on " + count_of(threads, "core") : "";
  diagnosis.causes.push_back(
      {.kind = BottleneckKind::at_the_limit,
       .evidence = fmt::format("It runs at {}{}{}.",
                               limit->share < 1 ? format_percent(limit->share) + " of " : "",
                               limits.at(static_cast<std::size_t>(limit->resource)), where),
       .advice = fmt::format("There is little left to gain{}, unless {}.", where,
                             way_past(limit->resource))});
}

}  // namespace speedlab
