#include "ui/panels/lessons/recording_question.hpp"

#include <algorithm>
#include <cmath>

#include "compute/base/quantities.hpp"
#include "compute/measure/sampler.hpp"
#include "compute/session/lessons.hpp"
#include "ui/common/qt_text.hpp"

namespace speedlab {
namespace {

/// How long it would take to measure and trace a recorded result again, with cores as fast as the
/// recording's but only as many as `machine` has.
Duration time_to_repeat(const Result& result, const Report& recording, const Machine& machine) {
  if (on_device(result.job.backend) && machine.cuda.gpus.empty()) return {};
  if (has_ranks(result.job.backend) && machine.mpi.name.empty()) return {};
  if (result.overrun()) return result.overrun()->elapsed;
  if (!result.measurement()) return {};
  const double cores_then = std::min(result.workers(), recording.machine.cpu.allowed_cores);
  const double cores_now = std::min(result.workers(), machine.cpu.allowed_cores);
  const Duration once = result.measurement()->time.median * cores_then / cores_now;
  const Duration limit = recording.plan.time_limit;
  if (limit > Duration{} && once > limit) return limit;

  Duration total = once;  // The trace.
  for (Sampler sampler(recording.plan.runs); !sampler.done();) {
    Timing timing;
    timing.wall = once * static_cast<double>(sampler.batch());
    total += timing.wall;
    sampler.add(timing);
  }
  return total;
}

int minutes_to_record(const std::vector<Lesson>& lessons, const Catalog& catalog,
                      const Machine& machine) {
  Duration total{};
  for (const Lesson& lesson : lessons) {
    const Report recording = find_recording(lesson, catalog);
    for (const Result& result : recording.results) {
      total += time_to_repeat(result, recording, machine);
    }
  }
  return std::max(1, static_cast<int>(std::ceil(total / std::chrono::minutes(1))));
}

}  // namespace

QString recording_question(const std::vector<Lesson>& lessons, const Catalog& catalog,
                           const Machine& machine, const std::filesystem::path& folder) {
  std::string text = "Record " + count_of(std::ssize(lessons), "lesson") + " on " +
                     (machine.host.empty() ? "this computer" : machine.host) +
                     "? Judging by the built-in recordings, that takes roughly " +
                     count_of(minutes_to_record(lessons, catalog, machine), "minute") + " on " +
                     count_of(machine.cpu.allowed_cores, "core") +
                     ". If you stop midway, the finished lessons are kept.";
  if (machine.cuda.gpus.empty()) {
    text +=
        "\n\nThe recordings will have no GPU results, yet lessons will offer them in place of "
        "the built-in ones. " +
        machine.cuda.obstacle_with_advice();
  }
  if (!machine.mpi.obstacle.empty())
    text += "\n\nThe recordings will have no MPI results. " + machine.mpi.obstacle;
  const auto replaced = std::ranges::count_if(lessons, [&](const Lesson& lesson) {
    std::error_code unreadable;
    return std::filesystem::exists(recording_path(folder, lesson.name), unreadable);
  });
  if (replaced > 0) {
    text += "\n\nThis replaces " + count_of(replaced, "recording") + " in " + folder.string() + ".";
  }
  return qt(text);
}

}  // namespace speedlab
