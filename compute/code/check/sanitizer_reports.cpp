#include "compute/code/check/sanitizer_reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "compute/base/one_line.hpp"
#include "compute/code/diagnostics.hpp"
#include "compute/code/program_image.hpp"

namespace speedlab {
namespace {

/// A report's first line after the sanitizer's name, and then its stacks, each under its heading.
struct Complaint {
  struct Part {
    std::string heading;
    std::vector<std::uint64_t> frames{};
    bool is_called_by_runtime = false;  ///< Its second frame is in OpenMP's runtime or Archer.
  };

  std::string title;
  std::vector<Part> parts{};
};

std::string after_words(const std::string& line, std::string_view words) {
  const std::size_t at = line.find(words);
  return at == std::string::npos ? "" : one_line(line.substr(at + words.size(), 300));
}

bool holds_words(const std::string& text, std::string_view words) {
  return text.find(words) != std::string::npos;
}

/// "Thread 2 writes", from "  Previous write of size 4 at 0x1 by thread T2:".
std::string deed_in(const std::string& heading) {
  const std::string number = after_words(heading, "by thread T");
  return fmt::format(
      "{} {}",
      number.empty() ? "the main thread" : "thread " + number.substr(0, number.find_first_of(" :")),
      holds_words(heading, "rite of") ? "writes" : "reads");
}

std::pair<FindingKind, std::string> on_address_fault(const Complaint& complaint) {
  const std::string fault = complaint.title.substr(0, complaint.title.find_first_of(" :"));
  const char* verb = holds_words(complaint.parts.front().heading, "WRITE") ? "writes" : "reads";
  if (fault == "use-after-poison" || fault.ends_with("-overflow") ||
      fault.ends_with("-underflow") || fault == "unknown-crash") {
    return {FindingKind::bounds,
            fmt::format("It {} outside an array. Check the loop's limits, and the index "
                        "at the first and the last item.",
                        verb)};
  }
  if (holds_words(fault, "use-after")) {
    return {FindingKind::bounds,
            fmt::format("It {} memory that has been freed, or whose scope has ended. "
                        "Keep it until its last use.",
                        verb)};
  }
  return {FindingKind::pointer,
          fmt::format("The sanitizer reports: {}. Check the sizes here, and free each "
                      "allocation once, with the call that matches it.",
                      complaint.title.substr(0, complaint.title.find(" on 0x")))};
}

Finding finding_in(const Complaint& complaint, const ProgramImage& lines) {
  const auto place_in = [&](std::size_t part) {
    const auto found = part < complaint.parts.size() ? lines.innermost(complaint.parts[part].frames)
                                                     : std::nullopt;
    return found ? found->place : Diagnostic();
  };
  const Diagnostic place = place_in(0);
  Finding found{FindingKind::race, place.header, place.line, 0, ""};
  if (!complaint.title.starts_with("data race") || complaint.parts.size() < 2) {
    std::tie(found.kind, found.message) = on_address_fault(complaint);
    // The usual C++ library frees all kinds of allocation alike.
    if (complaint.title.starts_with("alloc-dealloc-mismatch") ||
        complaint.title.starts_with("new-delete-type-mismatch")) {
      found.severity = Severity::warning;
    }
    return found;
  }
  found.other_line = place_in(1).line;
  found.message =
      fmt::format("Here {} what {} {}, and nothing says which comes first.",
                  deed_in(complaint.parts[0].heading), deed_in(complaint.parts[1].heading),
                  found.other_line == found.line ? "on this same line"
                                                 : fmt::format("at line {}", found.other_line));
  return found;
}

/// Whether OpenMP's runtime made one of the accesses, through the C library, or allocated the
/// memory. It gives a finished task's memory to the next, and Archer does not hear of that. Telling
/// ThreadSanitizer to ignore libraries would also hide memcpy, and all that std::async runs.
bool is_runtimes_own(const Complaint& complaint, const ProgramImage& lines) {
  for (std::size_t index = 0; index < complaint.parts.size(); ++index) {
    const Complaint::Part& part = complaint.parts[index];
    const bool is_access = index < 2 && holds_words(part.heading, " of size ");
    if ((is_access || holds_words(part.heading, "Location is heap")) && part.is_called_by_runtime &&
        !lines.innermost(std::span(part.frames).first(1))) {
      return true;
    }
  }
  return false;
}

/// A heading begins a new stack.
void add_frame(const std::string& line, const std::string& heading,
               std::vector<Complaint::Part>& parts) {
  if (!heading.empty()) parts.push_back({heading});
  Complaint::Part& part = parts.back();
  part.frames.push_back(std::strtoull(&line[1], nullptr, 16));
  if (part.frames.size() == 2)
    part.is_called_by_runtime = holds_words(line, "/libomp.") || holds_words(line, "/libarcher.");
}

bool is_sanitizers_aside(const std::string& line, bool may_be_shadow) {
  return line.starts_with("==") || line.starts_with("Warning: please export TSAN") ||
         (may_be_shadow && (line.starts_with("Shadow bytes") || line.starts_with("  0x") ||
                            line.starts_with("=>0x")));
}

void add_once(const Finding& found, std::vector<Finding>& findings) {
  const auto is_same = [&](const Finding& known) {
    return known.kind == found.kind && known.severity == found.severity &&
           known.header == found.header &&
           std::minmax(known.line, known.other_line) == std::minmax(found.line, found.other_line);
  };
  if (std::ranges::none_of(findings, is_same)) findings.push_back(found);
}

/// What the language leaves open, but every machine that Speedlab runs on does alike.
bool is_harmless(const std::string& undefined) {
  return std::ranges::any_of(
      std::array{"misaligned address", "null pointer passed as argument", "binding to null pointer",
                 "offset to null pointer", "non-positive value 0", "left shift of"},
      [&](const char* words) { return holds_words(undefined, words); });
}

void add_undefined(const std::string& line, std::vector<Finding>& findings) {
  const std::string what = after_words(line, "runtime error: ");
  const Diagnostic place = first_own_place(line).value_or(Diagnostic());
  const bool is_index =
      holds_words(what, "out of bounds") || holds_words(what, "insufficient space");
  add_once({is_index ? FindingKind::bounds : FindingKind::undefined, place.header, place.line, 0,
            fmt::format("UBSan reports: {}. {}", what,
                        is_index ? "Keep each index below its own dimension."
                                 : "C++ does not say what happens then, so rule it out with a test "
                                   "or a wider type."),
            std::nullopt, is_harmless(what) ? Severity::warning : Severity::error},
           findings);
}

}  // namespace

std::vector<std::string> sanitizer_environment(const Toolchain& toolchain) {
  // They would start a program to find the lines, which the worker may not. Their shadow memory
  // rules out the system's limit on data, so they watch what is resident themselves.
  const std::string options =
      "symbolize=0:stack_trace_format=@%p@%m:hard_rss_limit_mb=2048:color=never";
  return {
      "ASAN_OPTIONS=halt_on_error=0:detect_leaks=0:print_legend=0:allocator_may_return_null=1:" +
          options,
      "UBSAN_OPTIONS=print_summary=0:" + options,
      "TSAN_OPTIONS=history_size=7:exitcode=0:atexit_sleep_ms=0:report_thread_leaks=0:"
      "detect_deadlocks=0:report_signal_unsafe=0:report_mutex_bugs=0:report_destroy_locked=0:" +
          options,
      // Threads that spin leave a barrier at once, and Archer misses accesses that coincide.
      "OMP_WAIT_POLICY=passive",
      // A nested team's record is otherwise used again before Archer has heard of the team's end.
      "KMP_HOT_TEAMS_MAX_LEVEL=8",
      // `teams` would otherwise make one team, with no more threads than there are cores.
      "OMP_NUM_TEAMS=2", "OMP_TEAMS_THREAD_LIMIT=4", "KMP_TEAMS_THREAD_LIMIT=64",
      "OMP_TOOL_LIBRARIES=" + toolchain.archer.string()};
}

std::string read_sanitizer_reports(const std::string& output, const std::filesystem::path& program,
                                   std::vector<Finding>& findings) {
  constexpr std::size_t most_complaints = 1000;
  std::vector<Complaint> complaints;
  std::string printed;
  std::string heading;
  bool is_in_report = false;
  bool is_in_tail = false;  // AddressSanitizer draws its shadow memory after a report.
  std::istringstream text(output);
  for (std::string line; std::getline(text, line) && complaints.size() < most_complaints;) {
    if (holds_words(line, "ERROR: AddressSanitizer: ") ||
        holds_words(line, "WARNING: ThreadSanitizer: ")) {
      complaints.push_back({after_words(line, "Sanitizer: ")});
      is_in_report = true;
      is_in_tail = holds_words(line, "AddressSanitizer");
      heading = line;
    } else if (holds_words(line, "runtime error: ")) {
      add_undefined(line, findings);
    } else if (is_in_report && line.starts_with("@0x")) {
      add_frame(line, std::exchange(heading, ""), complaints.back().parts);
    } else if (is_in_report) {
      // Another MPI rank may print between an access's heading and its stack.
      if (!line.empty() && !(is_in_tail && holds_words(heading, " of size "))) heading = line;
      is_in_report = !line.starts_with("SUMMARY: ");
    } else if (!is_sanitizers_aside(line, is_in_tail)) {
      printed += line + "\n";
    }
  }
  const ProgramImage lines(program);
  for (const Complaint& complaint : complaints) {
    if (!complaint.parts.empty() && !is_runtimes_own(complaint, lines))
      add_once(finding_in(complaint, lines), findings);
  }
  return printed;
}

}  // namespace speedlab
