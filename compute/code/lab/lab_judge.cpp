#include "compute/code/lab/lab_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include "compute/base/one_line.hpp"
#include "compute/formats/code_text.hpp"

namespace speedlab {
namespace {

constexpr const char* judge_entry = "speedlab_judge";

/// The first byte says whether the answer is wrong, and the judge's words follow it.
constexpr std::string_view judge_adapter = R"(
template <class... speedlab_types>
auto speedlab_judge(signed char* speedlab_words, speedlab_types... speedlab_each)
    -> decltype(void(judge(speedlab_each...))) {
  const char* speedlab_said = judge(speedlab_each...);
  *speedlab_words = speedlab_said != nullptr;
  for (int speedlab_at = 0; speedlab_said && speedlab_at < 500 && *speedlab_said; ++speedlab_at)
    *++speedlab_words = *speedlab_said++;
}
)";

Workload judges_call(const Workload& workload) {
  Workload call = as_tests_see(workload, judge_entry);
  for (Parameter& parameter : call.parameters) {
    if (parameter.is_output()) parameter.role = Role::inout;  // A judge may sort what it got.
  }
  for (Parameter wanted : workload.parameters) {
    if (!wanted.is_output()) continue;
    wanted.name = "wanted_" + wanted.name;
    wanted.role = Role::in;
    call.parameters.push_back(wanted);
  }
  call.parameters.insert(call.parameters.begin(), buffer<signed char>("words", Role::sum, "512"));
  return call;
}

Program compile_judge(Workload call, CodeFile tests, const CodeTools& tools) {
  const auto own_lines = 1 + std::ranges::count(tests.source, '\n');
  tests.source += judge_adapter;
  Program program = tools.compiler.compile(&call, tests, Purpose::timing_wrapped, tools.cancel);
  const auto is_own_error = [&](const Diagnostic& one) {
    return one.severity == Severity::error && one.line > 0 &&
           (one.line <= own_lines || !one.header.empty());
  };
  if (program.file.empty() && std::ranges::none_of(program.diagnostics, is_own_error) &&
      program.log.find(judge_entry) != std::string::npos) {
    call.parameters.erase(call.parameters.begin());
    program.failure = fmt::format("Its judge cannot be called. Write: const char* judge({})",
                                  parameter_list(call));
  }
  return program;
}

}  // namespace

Workload as_tests_see(Workload workload, const std::string& function) {
  for (Parameter& parameter : workload.parameters) parameter.is_private = false;
  // Each student's computer must make the same inputs as the teacher's did.
  workload.code_rules = {.function = function,
                         .flags = {"-ffp-contract=off"},
                         .header = workload.code_rules.header,
                         .given = workload.code_rules.given};
  return workload;
}

LabJudge::LabJudge(const Workload& workload, CodeFile tests, const CodeTools& tools,
                   const WorkerSetting& setting)
    : call_(judges_call(workload)),
      program_("tests.cpp", compile_judge(call_, std::move(tests), tools), setting) {}

Judgement LabJudge::judge(const Slots& got, const Slots& wanted) {
  Slots slots{{nullptr}};
  for (const Slot& slot : got)
    slots.push_back(
        {nullptr, slot.value, slot.output.empty() ? slot.input : slot.output, slot.output});
  for (const Slot& slot : wanted) {
    if (!slot.output.empty()) slots.push_back({nullptr, slot.value, slot.output});
  }
  std::string words(512, '\0');
  slots.front().output = std::as_writable_bytes(std::span(words));
  for (std::size_t index = 0; index < slots.size(); ++index)
    slots[index].parameter = &call_.parameters[index];

  const Call own(slots);  // What the judge writes stays out of the student's answer.
  Judgement judgement{false, "refused", "accepted", ""};
  try {
    program_.call(own.slots(), {});
  } catch (const CaseFailure& failure) {
    judgement.detail =
        fmt::format("The lab's judge could not read this answer. {}", failure.what());
    return judgement;
  }
  std::ranges::copy(own.slots().front().output, slots.front().output.begin());
  if (words.front() == 0) return {true, judgement.expected, judgement.expected, ""};
  words.back() = '\0';
  judgement.detail = one_line(as_utf8(&words[1]));
  if (judgement.detail.empty()) judgement.detail = "The lab's judge refuses it";
  if (judgement.detail.find_last_of(".?!") + 1 != judgement.detail.size()) judgement.detail += '.';
  return judgement;
}

}  // namespace speedlab
