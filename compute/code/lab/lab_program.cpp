#include "compute/code/lab/lab_program.hpp"

#include <fmt/format.h>

#include "compute/base/errors.hpp"

namespace speedlab {

LabProgram::LabProgram(const std::string& name, Program program, const WorkerSetting& setting)
    : name_("The lab's " + name),
      program_(std::move(program)),
      setting_{.sandbox = setting.sandbox,
               .program = program_,
               .problem_bytes = setting.problem_bytes,
               .time_limit = setting.time_limit,
               .cancel = setting.cancel,
               .lab_data = setting.lab_data} {
  if (program_.file.empty()) throw InputError(name_ + ": " + program_.failure);
}

RoundOutcome LabProgram::call(const Slots& slots, const Round& round) {
  const std::scoped_lock lock(mutex_);
  while (true) {
    const bool is_new = !worker_;
    try {
      if (is_new) worker_.emplace(setting_);
      worker_->load(slots);
      return worker_->run(slots, round);
    } catch (const CaseFailure& failure) {
      worker_.reset();
      // A worker ends with the thread that started it, so an old one may have gone for that reason.
      if (!is_new && failure.kind != Failure::time_limit) continue;
      if (failure.kind != Failure::machine) throw;
      throw Unavailable(fmt::format("{} could not be run. {}", name_, failure.what()));
    }
  }
}

RoundOutcome LabProgram::require(const Slots& slots, const Round& round, std::string_view failing) {
  try {
    return call(slots, round);
  } catch (const CaseFailure& failure) {
    throw InputError(fmt::format("{} {}. {}", name_, failing, failure.what()));
  }
}

}  // namespace speedlab
