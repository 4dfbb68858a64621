#include "compute/diagnosis/vector_causes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

constexpr const char* native_flag = "-march=native";

/// Of a scalar loop's time, what vectors may be expected to save. Four lanes would save more, but
/// that is the least sure of all cures.
constexpr double likely_saving = 0.4;

bool may_gain_from_native(const Subject& subject, const CodeFile& file) {
  const bool has_chosen = std::ranges::any_of(file.flags, [](const std::string& flag) {
    return flag.starts_with("-march=") || flag.starts_with("-mavx");
  });
  return !has_chosen && subject.report.machine.cpu.vector_units.starts_with("AVX");
}

bool is_vectorised_with(const char* flag, const Subject& subject, CodeFile file,
                        const LoopStudy& loop) {
  file.flags.emplace_back(flag);
  return is_vectorised_in(loop,
                          read_loop_remarks(subject.tools.compile(file, Purpose::sampling).log));
}

bool has_other_cause(const LoopStudy& loop, const std::vector<Bottleneck>& causes) {
  return std::ranges::any_of(causes, [&](const Bottleneck& cause) {
    return cause.kind != BottleneckKind::imbalance && cause.kind != BottleneckKind::serial_part &&
           loop.lines.contains(cause.place);
  });
}

Bottleneck on_scalar_loop(const Subject& subject, const CodeFile& file, const LoopStudy& loop) {
  const VectorObstacle& obstacle = *loop.obstacle;
  Bottleneck cause{
      BottleneckKind::not_vectorised,
      loop.place,
      loop.share * likely_saving,
      fmt::format("This loop takes {} of the time, and works on one value at a time, because {}.",
                  format_percent(loop.share), obstacle.reason),
      obstacle.advice,
      obstacle.flag};
  const bool asks_compiler = cause.flag.empty() && &obstacle != &ordered_float_sum;
  if (asks_compiler && may_gain_from_native(subject, file) &&
      is_vectorised_with(native_flag, subject, file, loop)) {
    cause.flag = native_flag;
    cause.advice =
        "With -march=native, which allows all of this CPU's instructions, the compiler "
        "does vectorise it. Try that flag.";
  }
  return cause;
}

}  // namespace

void add_vector_causes(const Subject& subject, const CodeFile& file,
                       const std::vector<LoopStudy>& loops, Diagnosis& diagnosis) {
  double narrow = 0;
  const LoopStudy* worst = nullptr;
  for (const LoopStudy& loop : loops) {
    diagnosis.loops.push_back({loop.place, loop.share, loop.vector_bits,
                               loop.obstacle != nullptr ? loop.obstacle->reason : ""});
    if (has_other_cause(loop, diagnosis.causes)) continue;
    if (loop.vector_bits == 128) narrow += loop.share;
    const bool has_cure = loop.obstacle != nullptr && *loop.obstacle->advice != '\0';
    if (worst == nullptr && has_cure && loop.share > 0.3) worst = &loop;
  }
  if (worst != nullptr) diagnosis.causes.push_back(on_scalar_loop(subject, file, *worst));
  if (narrow < 0.5 || !may_gain_from_native(subject, file)) return;
  diagnosis.flag = native_flag;
  diagnosis.flag_reason = fmt::format(
      "Loops with vectors of 128 bits take {} of the time, and this CPU has wider ones.",
      format_percent(narrow));
}

}  // namespace speedlab
