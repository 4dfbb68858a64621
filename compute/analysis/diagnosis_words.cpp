#include "compute/analysis/diagnosis_words.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "compute/base/quantities.hpp"

namespace speedlab {
namespace {

/// "line 7", or "line 7 of tile.h".
std::string place_words(const SourceLine& place) {
  return fmt::format("line {}{}", place.line, place.header.empty() ? "" : " of " + place.header);
}

std::string cure_words(const Cure& cure) {
  std::string words;
  if (!cure.workload.empty()) {
    words += fmt::format("   The cure in code: speedlab-cli starter {} --level {} --backend {}\n",
                         cure.workload, cure.level, id_of(cure.backend));
  }
  if (!cure.lesson.empty())
    words += fmt::format("   Its lesson: speedlab-cli show --lesson {}\n", cure.lesson);
  return words;
}

std::string cause_words(const Bottleneck& cause, int number) {
  std::string words =
      fmt::format("\n{}. {}{}\n   {}\n", number, row_of(cause.kind).title,
                  cause.place.line > 0 ? ", at " + place_words(cause.place) : "", cause.evidence);
  if (!cause.advice.empty()) words += fmt::format("   {}\n", cause.advice);
  if (!cause.flag.empty()) words += fmt::format("   The flag: --flags='{}'\n", cause.flag);
  return words + cure_words(cause.cure);
}

std::string hot_line_words(const Diagnosis& diagnosis) {
  constexpr std::size_t most_lines = 8;
  std::vector<LineProfile> hot = diagnosis.lines;
  std::erase_if(hot, [](const LineProfile& one) { return one.share < 0.02; });
  std::ranges::stable_sort(hot, std::greater(), &LineProfile::share);
  if (hot.size() > most_lines) hot.resize(most_lines);
  std::string words;
  for (const LineProfile& one : hot) {
    words += fmt::format(" {:>5}  {}", format_percent(one.share), place_words(one.place));
    if (one.waiting > one.share / 2) words += ", mostly waiting";
    if (one.miss_rate && *one.miss_rate >= 0.01) {
      words += fmt::format("; {} of its accesses miss the simulated L1 cache",
                           format_percent(*one.miss_rate));
    }
    words += "\n";
  }
  return words.empty() ? "" : "\nThe costliest lines\n" + words;
}

}  // namespace

std::string diagnosis_headline(const Diagnosis& diagnosis) {
  if (diagnosis.status == Status::unavailable) return "It cannot be explained here.";
  if (!diagnosis.is_measured()) return "Only code that is right is explained.";
  if (diagnosis.causes.empty()) {
    return diagnosis.flag.empty() ? "No measurement shows a cause that matters."
                                  : "No cause stands out, but wider vectors may help.";
  }
  const Bottleneck& worst = diagnosis.causes.front();
  if (worst.kind == BottleneckKind::at_the_limit) return "It is near a measured limit.";
  std::string name = row_of(worst.kind).title;
  name[0] = static_cast<char>(std::tolower(name[0]));
  return fmt::format("The main cause is “{}”{}.", name,
                     worst.place.line > 0 ? ", at " + place_words(worst.place) : "");
}

std::string loop_sentence(const HotLoop& loop) {
  if (loop.vector_bits > 0) return fmt::format("Vectorised, {} bits at a time.", loop.vector_bits);
  return loop.reason.empty() ? "Not vectorised." : fmt::format("Not vectorised: {}.", loop.reason);
}

SortedRemarks sort_remarks(const Diagnosis& diagnosis) {
  SortedRemarks sorted;
  for (const std::string& remark : diagnosis.remarks) {
    std::string& lines = remark.starts_with("Warning:") ? sorted.warnings : sorted.others;
    if (!lines.empty()) lines += '\n';
    lines += remark;
  }
  return sorted;
}

std::string diagnosis_text(const Diagnosis& diagnosis) {
  const SortedRemarks remarks = sort_remarks(diagnosis);
  std::string text = fmt::format("{}: {}\n", diagnosis.file, diagnosis_headline(diagnosis));
  for (const std::string& line :
       {remarks.warnings, diagnosis.verdict, diagnosis.setting, diagnosis.limit}) {
    if (!line.empty()) text += line + "\n";
  }
  int number = 0;
  for (const Bottleneck& cause : diagnosis.causes) text += cause_words(cause, ++number);
  text += hot_line_words(diagnosis);
  if (!diagnosis.loops.empty()) text += "\nHot loops\n";
  for (const HotLoop& loop : diagnosis.loops) {
    text += fmt::format(" {:>5}  {}. {}\n", format_percent(loop.share), place_words(loop.place),
                        loop_sentence(loop));
  }
  if (!diagnosis.flag_reason.empty()) text += "\n" + diagnosis.flag_reason + " ";
  if (!diagnosis.flag.empty()) text += fmt::format("Try --flags='{}'.\n", diagnosis.flag);
  if (!diagnosis.tallies.empty()) text += "\nCounts\n";
  for (const Tally& tally : diagnosis.tallies)
    text += fmt::format("  {}: {}\n", tally.title, tally.text);
  if (!remarks.others.empty()) text += "\n" + remarks.others + "\n";
  return text;
}

std::string assembly_text(const Diagnosis& diagnosis) {
  std::string text;
  bool is_after_gap = true;
  for (const Instruction& one : diagnosis.assembly) {
    if (one.is_in_hot_loop) {
      text += fmt::format("{} {:>5}  {:<12} {}\n", is_after_gap ? "\n" : "",
                          one.share >= 0.005 ? format_percent(one.share) : "",
                          one.place.line > 0 ? place_words(one.place) : "", one.text);
    }
    is_after_gap = !one.is_in_hot_loop;
  }
  return text;
}

}  // namespace speedlab
