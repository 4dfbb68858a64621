// The built-in workloads, and the readers with their catalog filled in.
#pragma once

#include "compute/backends/cuda/devices.hpp"
#include "compute/formats/lesson_json.hpp"
#include "compute/formats/plan_text.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/platform/system.hpp"
#include "compute/session/lessons.hpp"
#include "compute/session/session.hpp"

namespace speedlab::testing {

inline Session& session() {
  static Session shared;
  return shared;
}

inline const Catalog& catalog() { return session().catalog(); }

inline const WorkloadCode& find_workload(std::string_view id) {
  return *session().find_code(speedlab::find_workload(catalog(), id).id);
}

/// Asks CUDA afresh, where a session would remember.
inline Machine describe_machine() {
  Machine machine = describe_host();
  machine.cuda = describe_cuda();
  return machine;
}

inline Plan parse_plan(const PlanText& text, const CpuInfo& cpu) {
  return speedlab::parse_plan(text, catalog(), cpu);
}

inline Report parse_report(std::string_view json) {
  return speedlab::parse_report(json, catalog());
}

inline Report load_report(const std::filesystem::path& path) {
  return speedlab::load_report(path, catalog());
}

inline Lesson parse_lesson(std::string_view json, const CpuInfo& cpu) {
  return speedlab::parse_lesson(json, catalog(), cpu);
}

inline Lesson load_lesson(const std::filesystem::path& path, const CpuInfo& cpu) {
  return speedlab::load_lesson(path, catalog(), cpu);
}

inline std::vector<Lesson> built_in_lessons(const CpuInfo& cpu) {
  return speedlab::built_in_lessons(catalog(), cpu);
}

inline Lesson find_lesson(const std::string& name_or_file, const CpuInfo& cpu) {
  return speedlab::find_lesson(name_or_file, catalog(), cpu);
}

inline Report find_recording(const Lesson& lesson, const std::filesystem::path& folder = {}) {
  return speedlab::find_recording(lesson, catalog(), folder);
}

}  // namespace speedlab::testing
