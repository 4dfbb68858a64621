#include "compute/code/check/checker.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "compute/base/errors.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/cuda_lacks.hpp"
#include "compute/formats/check_json.hpp"

namespace speedlab {
namespace {

using InspectionEnd = Inspection::End;

struct CheckerRow {
  Purpose purpose;
  Inspection (*run)(const CheckTarget&);
  std::vector<Check> checks;
};

CheckerRow row_of(Checker checker) {
  switch (checker) {
    case Checker::sanitizers:
      return {Purpose::sanitizing, sanitize, {Check::memory}};
    case Checker::race_checker:
      return {Purpose::finding_races, look_for_races, {Check::races}};
    case Checker::oclgrind:
      return {
          Purpose::emulating, run_under_oclgrind, {Check::races, Check::memory, Check::barriers}};
    case Checker::mpi_checker:
      return {Purpose::sanitizing, watch_messages, {Check::messages, Check::memory}};
    case Checker::cuda_emulator:
      break;
  }
  return {Purpose::emulating, emulate, {Check::races, Check::memory, Check::barriers}};
}

Inspection ended_as(InspectionEnd end, std::string reason, const Diagnostic& place = {}) {
  return {end, std::move(reason), place.header.empty() ? place.line : 0};
}

Inspection after_failed_compile(const Program& program, bool is_cuda) {
  std::vector<Diagnostic> errors = program.diagnostics;
  std::erase_if(errors, [](const Diagnostic& one) { return one.severity != Severity::error; });
  const Diagnostic place = errors.empty() ? Diagnostic() : errors.front();
  Inspection inspection = ended_as(InspectionEnd::not_compiled, program.failure, place);
  if (const auto lack = is_cuda ? lack_behind(errors) : std::nullopt) {
    inspection.end = InspectionEnd::refused;
    inspection.reason = *lack;
  }
  inspection.errors = std::move(errors);
  return inspection;
}

std::string key_of(const CheckScope& scope, const CodeTools& tools) {
  return fmt::format("{} {} {} {} {} {}\n{}", scope.options, scope.block.text(), scope.full_size,
                     scope.counted_size.value_or(0), scope.is_only_run, tools.time_limit.count(),
                     tools.oracle != nullptr ? tools.oracle->identity : "");
}

Inspection run_checker(const CheckerRow& row, const CodeFile& file, const CheckScope& scope,
                       const CodeTools& tools) {
  const Program program = tools.compile(file, row.purpose);
  if (program.file.empty()) return after_failed_compile(program, file.backend == Backend::cuda);

  // A whole program may read any file beside it, so what it did last time says nothing.
  if (tools.oracle == nullptr || scope.only != nullptr)
    return row.run({file, program, scope, tools});
  // What a check with all its time has found serves a hurried one too.
  std::string key = key_of(scope, tools);
  std::optional<std::string> kept = recall_beside(program.file, key);
  if (!kept && row.purpose == Purpose::emulating && tools.full_size_limit > Seconds{}) {
    key += fmt::format("\n{}", tools.full_size_limit.count());
    kept = recall_beside(program.file, key);
  }
  if (kept) {
    if (const std::optional<Inspection> earlier = parse_inspection(*kept)) return *earlier;
  }
  Inspection inspection = row.run({file, program, scope, tools});
  if (inspection.end == InspectionEnd::complete)
    remember_beside(program.file, key, inspection_text(inspection));
  return inspection;
}

}  // namespace

Inspection inspect(Checker checker, const CodeFile& file, const CheckScope& scope,
                   const CodeTools& tools) {
  const CheckerRow row = row_of(checker);
  Inspection inspection;
  try {
    inspection = run_checker(row, file, scope, tools);
  } catch (const Unavailable& obstacle) {
    inspection = ended_as(InspectionEnd::refused, obstacle.what());
  }
  if (inspection.end == InspectionEnd::complete) return inspection;

  std::string reason = inspection.reason;
  if (inspection.end == InspectionEnd::not_compiled && !inspection.errors.empty()) {
    const Diagnostic& first = inspection.errors.front();
    reason =
        fmt::format("The checker's own compiler rejects it{}: {}",
                    first.line > 0 ? fmt::format(" at line {}", first.line) : "", first.message);
  }
  inspection.unchecked = {{row.checks, reason}};
  // Where another run decides, the checker's trouble leaves only its own checks undone.
  if (!scope.is_only_run || checker == Checker::race_checker) {
    return {.unchecked = inspection.unchecked,
            .findings = inspection.findings,
            .output = inspection.call ? inspection.output : Printed(),
            .call = inspection.call};
  }
  return inspection;
}

void merge(Inspection& all, const Inspection& later) {
  const auto append = [](auto& list, const auto& more) {
    list.insert(list.end(), more.begin(), more.end());
  };
  if (all.end == InspectionEnd::complete) {
    all.end = later.end;
    all.reason = later.reason;
    all.reason_line = later.reason_line;
    all.errors = later.errors;
  }
  all.largest_size = std::max(all.largest_size, later.largest_size);
  all.counted_size = std::max(all.counted_size, later.counted_size);
  if (all.output.empty() && !all.call) all.output = later.output;
  if (!all.call) all.call = later.call;
  all.coverage.launches += later.coverage.launches;
  all.coverage.blocks += later.coverage.blocks;
  all.coverage.watched_blocks += later.coverage.watched_blocks;
  append(all.checks, later.checks);
  append(all.unchecked, later.unchecked);
  append(all.remarks, later.remarks);
  append(all.costs, later.costs);
  append(all.findings, later.findings);
  // A wrong answer follows from the other faults, so it comes after them.
  std::ranges::stable_partition(all.findings,
                                [](const Finding& one) { return one.kind != FindingKind::wrong; });
}

std::optional<Program> compile_where_nvcc_is(const CodeFile& file, const CodeTools& tools) {
  if (file.backend != Backend::cuda || !tools.compiler.has_nvcc(tools.cancel)) return std::nullopt;
  return tools.compile(file, Purpose::timing);
}

}  // namespace speedlab
