#include "compute/code/code_check.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compute/analysis/check_words.hpp"
#include "compute/backends/harness.hpp"
#include "compute/base/errors.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/lab_oracle.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

std::string first_finding(const CheckReport& check) {
  const Finding& first = check.findings.front();
  const Index more = std::ssize(check.findings) - 1;
  return fmt::format("Line {}{}: {}{}", first.line,
                     first.file == check.file ? "" : " of " + first.file, first.message,
                     more > 0 ? fmt::format(" ({} more.)", count_of(more, "finding")) : "");
}

void add_diagnostics(const CheckReport& check, Result& result) {
  std::ranges::copy(diagnostics_of(check), std::back_inserter(result.diagnostics));
}

}  // namespace

CheckReport check_code(const WorkloadCode* built_in, const CheckRequest& request,
                       const Sandbox& sandbox, const std::stop_token& cancel) {
  const Plan& plan = request.plan;
  Compiler compiler(sandbox, describe_host(), 0, usual_cache_folder());
  std::optional<LabOracle> lab;
  std::optional<Oracle> oracle;
  try {
    if (plan.lab) oracle = lab.emplace(plan, compiler, sandbox, cancel).oracle();
  } catch (const Unavailable& obstacle) {
    return {request.file.name, CheckReport::End::refused, obstacle.what()};
  }
  if (built_in != nullptr) oracle = oracle_of(*built_in);
  Options options;
  for (const auto& [name, values] : plan.options) options[name] = values.front();
  return check_file(request.file,
                    {compiler, sandbox, oracle ? &*oracle : nullptr, options, request.size,
                     plan.blocks.empty() ? Block{} : plan.blocks.front(), plan.time_limit, cancel});
}

void judge_by_check(const CheckReport& check, Result& result) {
  result.diagnostics = diagnostics_of(check);
  result.output = check.output;
  if (!check.findings.empty()) {
    result.end_as(check.findings.front().kind == FindingKind::crash ? Status::failed
                                                                    : Status::wrong);
    result.message = first_finding(check);
  } else if (check.end == CheckReport::End::complete) {
    const Index slow = std::ranges::count_if(check.costs, is_slow);
    result.end_as(Status::checked);
    result.message =
        fmt::format("Right on the CPU at sizes up to {}, with no finding. A time needs a GPU.",
                    group_digits(check.largest_size));
    if (slow > 0)
      add_sentence(result.message, fmt::format("It has {}.", count_of(slow, "slow line")));
    for (const std::string& remark : check.left_out) add_sentence(result.message, remark);
  } else {
    result.end_as(check.end == CheckReport::End::refused ? Status::unavailable : Status::failed);
    result.message = check.reason;
  }
}

void judge_by_races(const CheckReport& check, Result& result) {
  if (std::ranges::count(check.findings, FindingKind::race, &Finding::kind) == 0) {
    for (const std::string& remark : check.left_out) add_sentence(result.message, remark);
    add_check(check, result);
    return;
  }
  add_diagnostics(check, result);
  result.end_as(Status::wrong);
  result.message = "Its answers were right by luck. " + first_finding(check);
  result.answer.clear();
  result.forget_data();
}

void add_check(const CheckReport& check, Result& result) {
  if (check.end == CheckReport::End::not_compiled || check.end == CheckReport::End::refused) return;
  add_diagnostics(check, result);
  if (!check.findings.empty())
    add_sentence(result.message, "The checker finds fault with it. " + first_finding(check));
}

}  // namespace speedlab
