#include "compute/model/verdict.hpp"

#include <gtest/gtest.h>

#include "compute/code/diagnostics.hpp"

namespace speedlab::testing {
namespace {

Evidence with(std::optional<Failure> failure, std::optional<FindingKind> fault) {
  Evidence evidence{.measurement = Measurement{{Duration(5), Duration(5)}, 2, {}, {}, {}}};
  if (failure) evidence.failure.emplace(*failure, "It failed.");
  if (fault) evidence.findings.push_back({*fault, "", 3, 0, "A fault."});
  return evidence;
}

TEST(Verdicts, FollowFromTheFailureAndTheFault) {
  using enum Failure;
  const std::vector<std::tuple<std::optional<Failure>, std::optional<FindingKind>, Status>> rows{
      {{}, {}, Status::passed},
      {{}, FindingKind::race, Status::wrong},
      {wrong_answer, {}, Status::wrong},
      {crash, {}, Status::failed},
      {crash, FindingKind::bounds, Status::failed},
      {crash, FindingKind::race, Status::wrong},
      {hang, {}, Status::failed},
      {time_limit, {}, Status::stopped},
      {time_limit, FindingKind::race, Status::wrong},
      {machine, {}, Status::unavailable},
      {machine, FindingKind::bounds, Status::wrong}};
  for (const auto& [failure, fault, status] : rows) {
    Result result;
    record_verdict(with(failure, fault), result);
    EXPECT_EQ(result.status(), status) << result.message;
    EXPECT_EQ(result.measurement().has_value(), status == Status::passed);
    EXPECT_EQ(result.overrun().has_value(), status == Status::stopped);
  }
}

TEST(Verdicts, AreTheSameWhetherOrNotAGpuCrashedAtTheFault) {
  Evidence on_gpu = with(Failure::crash, FindingKind::bounds);
  on_gpu.on_device = true;
  EXPECT_EQ(decide(on_gpu).status, Status::wrong);
}

TEST(Verdicts, AreNotChangedByAWarningOrAMissingCheck) {
  Evidence evidence = with({}, FindingKind::barrier);
  evidence.findings.front().severity = Severity::warning;
  evidence.unchecked = {{{Check::races, Check::memory}, "No tool."}};
  Result result;
  record_verdict(evidence, result);
  EXPECT_EQ(result.status(), Status::passed);
  EXPECT_EQ(result.unchecked, (std::vector{Check::races, Check::memory}));
  EXPECT_EQ(result.message, "Not checked for races or memory faults. No tool.");
  evidence.is_emulated = true;
  EXPECT_EQ(decide(evidence).status, Status::checked);
}

TEST(Verdicts, TakeATimeAwayWithThem) {
  Result result;
  record_verdict(with({}, {}), result);
  result.end_as(Status::wrong);
  EXPECT_FALSE(result.measurement());
  EXPECT_THROW(result.end_as(Status::passed), std::logic_error);
}

TEST(CompilerOutput, TellsTheMachinesTroubleFromTheFiles) {
  const auto end_of = [](const char* output) { return read_compiler_output(output).end; };
  EXPECT_EQ(end_of("own/_code.cpp:9:1: fatal error: error writing to x.s: No space left on device"),
            CompileEnd::no_space);
  EXPECT_EQ(end_of("nvcc error   : 'cicc' died due to signal 9 (Kill signal)"), CompileEnd::killed);
  EXPECT_EQ(end_of("own/_code.cpp:2:2: error: #error Killed"), CompileEnd::as_diagnosed);
  EXPECT_TRUE(read_compiler_output("  if (n < 0) puts(\"error: too few\");\n").diagnostics.empty());
}

}  // namespace
}  // namespace speedlab::testing
