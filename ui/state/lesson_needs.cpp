#include "ui/state/lesson_needs.hpp"

#include <algorithm>

#include "compute/analysis/lesson_outcome.hpp"

namespace speedlab {

bool lacks_gpu_for(const Plan& plan, const Machine& machine) {
  return !machine.cuda.obstacle.empty() && std::ranges::any_of(plan.backends, on_device);
}

std::optional<Lesson> runnable_part(Lesson lesson, const Report* recording,
                                    const Machine& machine) {
  if (!lacks_gpu_for(lesson.plan, machine)) return lesson;
  std::erase_if(lesson.plan.backends, on_device);
  if (lesson.plan.backends.empty()) return std::nullopt;
  if (recording == nullptr) return lesson;
  Report on_cpu = *recording;
  std::erase_if(on_cpu.plan.backends, on_device);
  std::erase_if(on_cpu.results, [](const Result& one) { return on_device(one.job.backend); });
  if (on_cpu.results.empty() || !lesson_outcome(on_cpu).disagreement.empty()) return std::nullopt;
  return lesson;
}

}  // namespace speedlab
