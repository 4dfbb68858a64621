#include "compute/code/check/emulator_notes.hpp"

#include <algorithm>
#include <cstring>

#include "compute/code/check/note_words.hpp"
#include "compute/code/worker_faults.hpp"

namespace speedlab {
namespace {

/// One line's faults of a kind are one finding, and so is a race between two lines.
void add_finding(const Finding& found, std::vector<Finding>& findings) {
  const auto is_same = [&](const Finding& known) {
    return known.kind == found.kind && known.header == found.header &&
           known.severity == found.severity &&
           (found.kind == FindingKind::race ? std::minmax(known.line, known.other_line) ==
                                                  std::minmax(found.line, found.other_line)
                                            : known.line == found.line);
  };
  if (std::ranges::none_of(findings, is_same)) findings.push_back(found);
}

/// An access in a function is counted over all of that function's callers.
std::vector<LineCost> costs_of(const std::vector<worker::Observation>& notes,
                               const NoteContext& context) {
  struct Sums {
    double requests = 0;
    double cost = 0;
    double least = 0;
    const worker::Observation* worst = nullptr;
  };
  std::map<std::tuple<std::uint64_t, worker::Act, bool>, Sums> accesses;
  for (const worker::Observation& note : notes) {
    const auto found = context.lines.innermost(note.actor.stack.frames);
    if (note.event != worker::Event::cost || !found || note.numbers[0] < 1) continue;
    Sums& sums =
        accesses[{found->address, note.actor.act, note.array.space == worker::Space::shared}];
    sums.requests += static_cast<double>(note.numbers[0]);
    sums.cost += static_cast<double>(note.numbers[1]);
    sums.least += static_cast<double>(note.numbers[2]);
    if (sums.worst == nullptr || note.numbers[3] > sums.worst->numbers[3]) sums.worst = &note;
  }

  std::map<std::tuple<std::string, int, bool>, LineCost> lines;
  for (const auto& [access, sums] : accesses) {
    const Diagnostic place = context.place_of(sums.worst->actor.stack);
    LineCost& line = lines[{place.header, place.line, std::get<bool>(access)}];
    if (sums.cost / sums.requests <= line.mean) continue;
    line = {place.header,
            place.line,
            sums.cost / sums.requests,
            sums.least / sums.requests,
            static_cast<int>(sums.worst->numbers[3]),
            context.warp_of(*sums.worst)};
  }
  std::vector<LineCost> costs;
  costs.reserve(lines.size());
  for (const auto& [place, cost] : lines) costs.push_back(cost);
  return costs;
}

}  // namespace

std::vector<worker::Observation> notes_in(std::string_view bytes) {
  std::vector<worker::Observation> notes(notes_before_fault(bytes));
  bytes.copy(reinterpret_cast<char*>(notes.data()), notes.size() * sizeof(worker::Observation));
  return notes;
}

std::int64_t digest_in(std::string_view last_words) {
  std::int64_t digest = 0;
  for (const worker::Observation& note : notes_in(last_words)) {
    if (note.event == worker::Event::coverage) digest = note.numbers[4];
  }
  return digest;
}

static bool writes_parameter(const worker::Observation& note) {
  return note.array.parameter >= 0 && note.actor.act != worker::Act::read;
}

EmulatorSummary read_emulator_notes(std::string_view last_words, const ProgramImage& lines,
                                    const CodeFile& file, const Workload* workload,
                                    Inspection& report) {
  using worker::Event;
  const std::vector<worker::Observation> notes = notes_in(last_words);
  const NoteContext context{file, workload, lines};
  EmulatorSummary summary;
  for (worker::Observation note : notes) {
    // The kernel may be a library's, with no line of the user's.
    if (context.place_of(note.actor.stack).line == 0) note.actor.stack = note.launch;
    if (note.event < Event::unsupported) {
      const Finding finding = finding_of(note, context);
      add_finding(finding, report.findings);
      report.has_stray_write |= finding.kind == FindingKind::bounds && writes_parameter(note);
      if (note.event == Event::unset && note.array.space == worker::Space::shared &&
          finding.is_fault())
        summary.unset_shared.push_back(finding);
    } else if (note.event < Event::cost) {
      report.end = is_endless(note) ? Inspection::End::endless : Inspection::End::too_large;
      if (note.event == Event::unsupported) report.end = Inspection::End::refused;
      report.reason = reason_to_stop(note, context);
      const Diagnostic place = context.place_of(note.actor.stack);
      report.reason_line = place.header.empty() ? place.line : 0;
      summary.waits = note.event == Event::waits;
    } else if (note.event == Event::coverage) {
      report.coverage = {note.numbers[0], note.numbers[1], note.numbers[2]};
      summary.has_given_times = note.numbers[3] != 0;
    } else if (writes_parameter(note)) {
      summary.output_line = context.place_of(note.actor.stack).line;
    }
  }
  report.costs = costs_of(notes, context);
  // A warning says nothing new beside a fault of its kind on its line.
  const std::vector<Finding> all = report.findings;
  std::erase_if(report.findings, [&](const Finding& one) {
    return !one.is_fault() && std::ranges::any_of(all, [&](const Finding& other) {
      return other.is_fault() && other.kind == one.kind && other.line == one.line;
    });
  });
  return summary;
}

}  // namespace speedlab
