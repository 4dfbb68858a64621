#include "ui/state/lesson_needs.hpp"

#include <algorithm>

#include "compute/analysis/lesson_outcome.hpp"
#include "compute/formats/gpu_choice.hpp"

namespace speedlab {

bool lacks_mpi_for(const Plan& plan, const Machine& machine) {
  return plan.uses(Backend::mpi) && !machine.mpi.obstacle.empty();
}

bool lacks_means_for(const Plan& plan, const Catalog& catalog, const Machine& machine) {
  if (lacks_mpi_for(plan, machine)) return true;
  const auto is_on_device = [](const CodeFile& file) { return on_device(file.backend); };
  // A lab has no built-in CUDA code, whichever back ends are ticked.
  if (plan.lab && std::ranges::none_of(plan.code, is_on_device)) return false;
  const Plan usable = with_usable_gpu(plan, catalog, machine, StandIn::for_lesson);
  return std::ranges::any_of(usable.backends, [&](Backend backend) {
    return on_device(backend) && !obstacle_to(backend, usable, machine).value_or("").empty();
  });
}

std::optional<Lesson> runnable_part(Lesson lesson, const Report* recording, const Catalog& catalog,
                                    const Machine& machine) {
  if (!lacks_means_for(lesson.plan, catalog, machine)) return lesson;
  if (lacks_mpi_for(lesson.plan, machine)) return std::nullopt;
  std::erase_if(lesson.plan.backends, on_device);
  if (lesson.plan.backends.empty()) return std::nullopt;
  if (recording == nullptr) return lesson;
  Report on_cpu = *recording;
  std::erase_if(on_cpu.plan.backends, on_device);
  std::erase_if(on_cpu.results, [](const Result& one) { return on_device(one.job.backend); });
  if (on_cpu.results.empty() || !lesson_outcome(on_cpu).disagreement.empty()) return std::nullopt;
  return lesson;
}

std::string missing_means(const Plan& plan, const Machine& machine) {
  if (lacks_mpi_for(plan, machine)) return "MPI";
  return machine.opencl.has_gpu() ? "CUDA GPU" : "GPU";
}

std::string not_here(const Plan& plan, const Machine& machine) {
  return "There is no " + missing_means(plan, machine) + " here";
}

std::string on_lessons_own_code(const Plan& plan, const std::string& when) {
  if (!plan.runs_code()) return "";
  std::string names;
  for (const CodeFile& file : own_files_of(plan)) names += (names.empty() ? "" : ", ") + file.name;
  return "This lesson has its own code (" + names + "), which runs only " + when + ".";
}

std::vector<CodeFile> own_files_of(const Plan& plan) {
  std::vector<CodeFile> files = plan.code;
  std::erase_if(files, [](const CodeFile& file) { return file.attempt > 0; });
  if (plan.lab && !plan.lab->is_students_copy) files.push_back(plan.lab->reference);
  if (plan.lab && plan.lab->tests) files.push_back(*plan.lab->tests);
  return files;
}

}  // namespace speedlab
