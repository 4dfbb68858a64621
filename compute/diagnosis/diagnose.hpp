#pragma once

#include "compute/code/sandbox.hpp"
#include "compute/diagnosis/subject.hpp"

namespace speedlab {

/// Runs the file as Run does, and then measures it in runs of their own. `built_in` is null for a
/// lab. Throws InputError for a lab that cannot serve, and Interrupted.
Diagnosis diagnose(const WorkloadCode* built_in, const ExplainRequest& request,
                   const Machine& machine, const Sandbox& sandbox, const std::stop_token& cancel,
                   const DiagnosisListener& listener);

}  // namespace speedlab
