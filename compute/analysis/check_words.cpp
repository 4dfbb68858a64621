#include "compute/analysis/check_words.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "compute/analysis/call_words.hpp"
#include "compute/analysis/code_labels.hpp"
#include "compute/analysis/points.hpp"
#include "compute/base/quantities.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/model/verdict.hpp"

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

std::string on_coverage(const Coverage& seen) {
  if (seen.watched_blocks >= seen.blocks) return "Every block was watched closely.";
  return fmt::format(
      "Of {} blocks, {} {} watched closely, and the rest ran with only their bounds checked.",
      group_digits(seen.blocks), group_digits(seen.watched_blocks),
      seen.watched_blocks == 1 ? "was" : "were");
}

std::string on_sizes(const CheckReport& report) {
  const std::string awkward = "It ran at awkward sizes up to " + group_digits(report.largest_size);
  if (report.full_size == 0) return awkward + ".";
  return fmt::format("{}, and {} size {}.", awkward,
                     report.status == Status::checked ? "at the full" : "optimised at",
                     group_digits(report.full_size));
}

/// For a terminal.
std::string on_closer_look(const CheckReport& report) {
  if (!report.call || report.call->choice.empty() || report.is_of_one_call) return "";
  return fmt::format("To make that call alone, add --only {}.{}\n", report.call->choice,
                     report.coverage.launches > 0 && !report.call->grids.empty()
                         ? " To see what the thread of the first wrong cell does, add --follow "
                           "wrong too."
                         : "");
}

}  // namespace

std::string thread_of_lane(const WarpAccess& warp, int lane) {
  int rest = warp.first_thread + lane;
  if (warp.block_size.size() < 2) return std::to_string(rest);
  std::vector<int> index;
  for (const int side : warp.block_size) {
    index.push_back(index.size() + 1 < warp.block_size.size() ? rest % side : rest);
    rest /= side;
  }
  return fmt::format("({})", fmt::join(index, ", "));
}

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
               ? "These bank conflicts follow no pattern. If the data chooses the items, padding "
                 "will not "
                 "help, and a few passes are usual."
               : "The threads' items follow no pattern. If the data chooses them and the array is "
                 "small, give each block a copy in shared memory.";
  }
  if (cost.example.is_shared && steps > 1) {
    return "This is a bank conflict: threads of a warp want different words of one bank. In a "
           "block under 32 wide, a warp "
           "spans several rows, whose banks overlap. Make the block and the tile 32 wide, and pad "
           "each row by one item.";
  }
  return cost.example.is_shared
             ? "This is a bank conflict: threads of a warp want different words of one bank. Pad "
               "each row by one item, or "
               "let neighbouring threads use neighbouring items."
             : "This access is uncoalesced: neighbouring threads touch items that lie far apart. "
               "Let threadIdx.x run along the "
               "row, keep each field of a structure in an array of its own, or go through a tile "
               "in shared memory.";
}

std::string check_verdict(const CheckReport& report) {
  using End = Inspection::End;
  const Index faults = std::ranges::count_if(report.findings, &Finding::is_fault);
  const std::string found = faults > 0 ? count_of(faults, "finding") : "no finding";
  if (report.end == End::not_compiled || report.end == End::refused)
    return "Not checked. " + report.reason;
  if (report.end != End::complete)
    return fmt::format("Stopped, with {} so far. {}", found, report.reason);

  if (report.is_of_one_call && faults == 0)
    return "That call was right. The others were not made, so there is no verdict.";

  std::vector<std::string> parts{faults > 0 ? found : "No finding"};
  if (const Index warnings = std::ssize(report.findings) - faults; warnings > 0) {
    parts = {faults > 0 ? count_of(faults, "fault") : "No fault", count_of(warnings, "warning")};
  }
  if (const Index slow = std::ranges::count_if(report.costs, is_slow); slow > 0)
    parts.push_back(fmt::format("{} slow {}", slow, slow == 1 ? "access" : "accesses"));
  if (parts.size() > 1) parts.back().insert(0, "and ");
  return fmt::format("{}{}.", fmt::join(parts, ", "),
                     report.unchecked.empty() ? "" : ", but not everything was checked");
}

std::vector<std::string> check_method(const CheckReport& report) {
  std::vector<std::string> lines;
  if (report.is_of_one_call) return report.remarks;
  if (!report.checks.empty())
    lines.push_back(fmt::format("Checked for: {}.", fmt::join(report.checks, "; ")));
  std::string scope = report.largest_size > 0 ? on_sizes(report) : "";
  if (report.counted_size > 0)
    add_sentence(scope, fmt::format("Sectors and passes were counted at size {}.",
                                    group_digits(report.counted_size)));
  if (!scope.empty()) lines.push_back(scope);
  if (report.coverage.blocks > 0) lines.push_back(on_coverage(report.coverage));
  lines.insert(lines.end(), report.remarks.begin(), report.remarks.end());
  if (report.end != Inspection::End::complete) return lines;
  for (const Unchecked& left : report.unchecked) lines.push_back(left.sentence());
  // Only a solve has sizes, and only one that is right can be explained.
  if (report.largest_size > 0 && language_of(report.file) != Language::opencl &&
      std::ranges::none_of(report.findings, &Finding::is_fault)) {
    lines.emplace_back(
        "Right code can still be slow. Why? (F9), or speedlab-cli explain, measures the causes.");
  }
  return lines;
}

std::vector<std::string> one_call_words(const CheckReport& report) {
  std::vector<std::string> words;
  const bool has_grids = report.call && !report.call->grids.empty();
  for (const Finding& finding : report.findings) {
    if (finding.kind == FindingKind::wrong && has_grids && !report.call->tally.empty()) continue;
    const std::string header = finding.header.empty() ? "" : " of " + finding.header;
    words.push_back((finding.line > 0 ? fmt::format("Line {}{}: ", finding.line, header) : "") +
                    finding.message);
  }
  for (const Diagnostic& error : report.errors)
    words.push_back(diagnostic_line(report.file, error));
  words.insert(words.end(), report.remarks.begin(), report.remarks.end());
  if (report.end != Inspection::End::complete) words.insert(words.begin(), report.reason);
  if (report.status == Status::skipped) words.emplace_back("One call gives no verdict.");
  return words;
}

std::string on_emulation(const Inspection& inspection) {
  std::string text = fmt::format(
      "Right on the CPU at sizes up to {}, with no {}. A time needs a GPU.",
      group_digits(inspection.largest_size), inspection.findings.empty() ? "finding" : "fault");
  if (const Index slow = std::ranges::count_if(inspection.costs, is_slow); slow > 0)
    add_sentence(text, fmt::format("It has {}.", count_of(slow, "slow line")));
  for (const std::string& remark : inspection.remarks) add_sentence(text, remark);
  return text;
}

std::vector<Diagnostic> diagnostics_of(const Inspection& inspection) {
  if (!inspection.errors.empty()) return inspection.errors;
  std::vector<Diagnostic> all;
  for (const Finding& finding : inspection.findings) {
    all.push_back({finding.severity, finding.message, finding.line, 0, finding.header});
    if (finding.kind == FindingKind::race && finding.other_line > 0 &&
        finding.other_line != finding.line) {
      all.push_back({finding.severity, fmt::format("This races with line {}.", finding.line),
                     finding.other_line, 0, finding.header});
    }
  }
  if (inspection.reason_line > 0)
    all.push_back({Severity::error, inspection.reason, inspection.reason_line});
  for (const LineCost& cost : inspection.costs) {
    if (is_slow(cost))
      all.push_back({Severity::warning, cost_sentence(cost) + " " + cost_advice(cost), cost.line, 0,
                     cost.header});
  }
  return all;
}

std::string check_text(const CheckReport& report) {
  std::string text;
  if (!report.output.empty()) {
    text += "It printed this. Any time in it says nothing of the code's real speed.\n";
    text += prints_text(report.output);
    text += "\n";
  }
  for (const Diagnostic& error : report.errors) text += diagnostic_line(report.file, error) + "\n";
  for (const LineCost& cost : report.costs) {
    if (!is_slow(cost) && !report.findings.empty()) continue;
    text += fmt::format("{}: {}{}\n", file_and_line(report.file_of(cost.header), cost.line),
                        is_slow(cost) ? "slow: " : "",
                        cost_sentence(cost) + (is_slow(cost) ? " " + cost_advice(cost) : ""));
  }
  if (!text.empty() && !text.ends_with("\n\n")) text += "\n";
  for (const Finding& finding : report.findings) {
    text +=
        fmt::format("{}: {}{}: {}\n\n", file_and_line(report.file_of(finding.header), finding.line),
                    finding.is_fault() ? "" : "warning: ", id_of(finding.kind), finding.message);
  }
  if (report.call) text += call_text(*report.call);
  if (report.followed) text += thread_text(*report.followed);
  text += score_text(score_of(report));
  text += on_closer_look(report);
  for (const std::string& line : check_method(report)) text += line + "\n";
  return text + fmt::format("{}: {}\n", report.file, check_verdict(report));
}

}  // namespace speedlab
