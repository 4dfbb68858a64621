#include "compute/diagnosis/limit_cause.hpp"

#include <fmt/format.h>

#include "compute/analysis/bounds.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// Above this share, no cure can gain 1.5×.
constexpr double near_limit = 0.67;

const char* advice_at(claim::Resource resource) {
  switch (resource) {
    case claim::Resource::memory:
      return "There is little left to gain, unless it can move fewer bytes.";
    case claim::Resource::arithmetic:
      return "There is little left to gain, unless another algorithm does less work.";
    case claim::Resource::bus:
      break;
  }
  return "The kernel can gain little in the whole time, unless the data stay on the GPU for more "
         "work.";
}

}  // namespace

void weigh_against_limit(const Subject& subject, Diagnosis& diagnosis) {
  const std::string bound = bound_of(subject.report, subject.result);
  if (!bound.empty()) diagnosis.limit = fmt::format("Against this machine's limits: {}.", bound);
  const std::optional<claim::AtLimit> limit = limit_reached(subject.report, subject.result);
  if (!limit || limit->share < near_limit) return;
  // The bus says nothing of the kernels, whose causes stand.
  if (limit->resource != claim::Resource::bus) {
    std::erase_if(diagnosis.causes,
                  [](const Bottleneck& cause) { return cause.kind != BottleneckKind::copies; });
    diagnosis.flag.clear();
  }
  constexpr std::array limits{"this machine's measured memory bandwidth",
                              "this machine's measured rate of arithmetic",
                              "the measured speed of the bus to the GPU"};
  diagnosis.causes.push_back(
      {.kind = BottleneckKind::at_the_limit,
       .evidence = fmt::format("It runs at {}{}.",
                               limit->share < 1 ? format_percent(limit->share) + " of " : "",
                               limits.at(static_cast<std::size_t>(limit->resource))),
       .advice = advice_at(limit->resource)});
}

}  // namespace speedlab
