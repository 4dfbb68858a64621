#include "compute/analysis/check_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <sstream>

#include "compute/analysis/code_labels.hpp"
#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

std::string mean_of(double mean, const char* one, const char* many) {
  const double rounded = std::round(10 * mean) / 10;
  return fmt::format("{} {}", rounded, rounded == 1 ? one : many);
}

std::string file_and_line(const std::string& file, int line) {
  return line > 0 ? fmt::format("{}:{}", file, line) : file;
}

/// How many different steps there are from one lane's item to the next one's.
std::size_t kinds_of_step(const WarpAccess& access) {
  std::set<Index> steps;
  for (std::size_t lane = 1; lane < access.offsets.size(); ++lane) {
    if (access.offsets[lane] && access.offsets[lane - 1])
      steps.insert(*access.offsets[lane] - *access.offsets[lane - 1]);
  }
  return steps.size();
}

}  // namespace

bool is_slow(const LineCost& cost) {
  return cost.mean >= 1.9 * cost.least && cost.mean > (cost.example.is_shared ? 1.5 : 4);
}

std::string cost_sentence(const LineCost& cost) {
  const WarpAccess& access = cost.example;
  return fmt::format(
      "A warp's {} of “{}” takes {}{}{}.", access.writes ? "write" : "read", access.array,
      access.is_shared ? mean_of(cost.mean, "pass", "passes") + " through the banks"
                       : mean_of(cost.mean, "sector", "sectors"),
      cost.mean < cost.worst ? " on average" : "",
      is_slow(cost) ? fmt::format(", where {} would do", std::round(10 * cost.least) / 10) : "");
}

std::string cost_advice(const LineCost& cost) {
  // An index that is worked out from the thread's number moves in only a few ways.
  constexpr std::size_t most_regular_steps = 12;
  const std::size_t steps = kinds_of_step(cost.example);
  if (steps > most_regular_steps) {
    return cost.example.is_shared
               ? "The threads' items follow no pattern. If the data chooses them, padding will not "
                 "help, and a few passes are usual."
               : "The threads' items follow no pattern. If the data chooses them and the array is "
                 "small, give each block a copy in shared memory.";
  }
  if (cost.example.is_shared && steps > 1) {
    return "Threads of a warp want different words of one bank. In a block under 32 wide, a warp "
           "spans several rows, whose banks overlap. Make the block and the tile 32 wide, and pad "
           "each row by one item.";
  }
  return cost.example.is_shared
             ? "Threads of a warp want different words of one bank. Pad each row by one item, or "
               "let neighbouring threads use neighbouring items."
             : "Neighbouring threads touch items that lie far apart. Let threadIdx.x run along the "
               "row, keep each field of a structure in an array of its own, or go through a tile "
               "in shared memory.";
}

std::string check_verdict(const CheckReport& report) {
  const std::string found = count_of(std::ssize(report.findings), "finding");
  if (report.end == CheckReport::End::complete) {
    const Index slow = std::ranges::count_if(report.costs, is_slow);
    const std::string faults = report.findings.empty() ? "No finding" : found;
    if (slow == 0) return faults + ".";
    return fmt::format("{}, and {} slow {}.", faults, slow, slow == 1 ? "access" : "accesses");
  }
  if (report.end != CheckReport::End::stopped) return "Not checked. " + report.reason;
  return fmt::format("Stopped, with {} so far. {}", report.findings.empty() ? "no finding" : found,
                     report.reason);
}

std::vector<std::string> check_method(const CheckReport& report) {
  if (report.checks.empty()) return {};
  std::vector<std::string> lines{fmt::format("Checked for: {}.", fmt::join(report.checks, "; "))};
  if (!report.scope.empty()) lines.push_back(report.scope);
  lines.insert(lines.end(), report.left_out.begin(), report.left_out.end());
  return lines;
}

std::vector<Diagnostic> diagnostics_of(const CheckReport& report) {
  if (!report.errors.empty()) return report.errors;
  std::vector<Diagnostic> all;
  const auto add = [&](Severity severity, std::string message, const std::string& file, int line) {
    all.push_back({severity, std::move(message), line, 0, file == report.file ? "" : file});
  };
  for (const Finding& finding : report.findings) {
    add(Severity::error, finding.message, finding.file, finding.line);
    if (finding.kind == FindingKind::race && finding.other_line > 0 &&
        finding.other_line != finding.line) {
      add(Severity::error, fmt::format("This races with line {}.", finding.line), finding.file,
          finding.other_line);
    }
  }
  if (report.reason_line > 0) add(Severity::error, report.reason, report.file, report.reason_line);
  for (const LineCost& cost : report.costs) {
    if (is_slow(cost))
      add(Severity::warning, cost_sentence(cost) + " " + cost_advice(cost), cost.file, cost.line);
  }
  return all;
}

std::string check_text(const CheckReport& report) {
  std::string text;
  if (!report.output.empty()) {
    // Indented, so that nothing in it can pass for a line of ours.
    text += "It printed this. Any time in it says nothing of the code's real speed.\n";
    std::istringstream lines(report.output);
    for (std::string line; std::getline(lines, line);) text += "  | " + line + "\n";
    text += "\n";
  }
  for (const Diagnostic& error : report.errors) text += diagnostic_line(report.file, error) + "\n";
  for (const LineCost& cost : report.costs) {
    if (!is_slow(cost) && !report.findings.empty()) continue;
    text += fmt::format("{}: {}{}\n", file_and_line(cost.file, cost.line),
                        is_slow(cost) ? "slow: " : "",
                        cost_sentence(cost) + (is_slow(cost) ? " " + cost_advice(cost) : ""));
  }
  if (!text.empty() && !text.ends_with("\n\n")) text += "\n";
  for (const Finding& finding : report.findings) {
    text += fmt::format("{}: {}: {}\n\n", file_and_line(finding.file, finding.line),
                        id_of(finding.kind), finding.message);
  }
  for (const std::string& line : check_method(report)) text += line + "\n";
  return text + fmt::format("{}: {}\n", report.file, check_verdict(report));
}

}  // namespace speedlab
