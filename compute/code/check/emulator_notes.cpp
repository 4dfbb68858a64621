#include "compute/code/check/emulator_notes.hpp"

#include <algorithm>
#include <cstring>

#include "compute/code/check/note_words.hpp"
#include "compute/code/worker_faults.hpp"

namespace speedlab {
namespace {

std::vector<worker::Observation> notes_in(std::string_view bytes) {
  std::vector<worker::Observation> notes(notes_before_fault(bytes));
  bytes.copy(reinterpret_cast<char*>(notes.data()), notes.size() * sizeof(worker::Observation));
  return notes;
}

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

std::vector<worker::Variable> cuda_variables_in(const ProgramImage& program) {
  using Home = worker::Variable::Home;
  constexpr std::uint64_t shared_alignment = 65'536;  // As the emulator's cuda_runtime.h sets it.
  std::vector<worker::Variable> variables;
  for (const ProgramImage::Symbol& symbol : program.symbols()) {
    Home home = Home::either;  // The compiler's guards, and a function's static numbers.
    if (symbol.is_thread_local) {
      if (symbol.address % shared_alignment == 0 && !symbol.name.starts_with("_ZG"))
        home = Home::shared;
    } else if (symbol.section.starts_with(".speedlab.")) {
      home = symbol.section.starts_with(".speedlab.__constant__") ? Home::constant : Home::global;
      if (symbol.section.starts_with(".speedlab.__managed__")) home = Home::managed;
    } else if (!symbol.name.starts_with("_ZZ") || symbol.bytes > sizeof(long)) {
      continue;
    }
    variables.push_back({home, symbol.is_thread_local, symbol.address, symbol.bytes, {}});
    symbol.name.copy(variables.back().symbol, sizeof(worker::Variable::symbol) - 1);
  }
  return variables;
}

EmulatorSummary read_emulator_notes(std::string_view last_words, const ProgramImage& lines,
                                    const CodeFile& file, const Workload* workload,
                                    Inspection& report) {
  using worker::Event;
  const std::vector<worker::Observation> notes = notes_in(last_words);
  const NoteContext context{file, workload, lines};
  int output_line = 0;
  for (const worker::Observation& note : notes) {
    if (note.event < Event::unsupported) {
      add_finding(finding_of(note, context), report.findings);
    } else if (note.event < Event::cost) {
      report.end = is_endless(note) ? Inspection::End::endless : Inspection::End::too_large;
      if (note.event == Event::unsupported) report.end = Inspection::End::refused;
      report.reason = reason_to_stop(note, context);
      const Diagnostic place = context.place_of(note.actor.stack);
      report.reason_line = place.header.empty() ? place.line : 0;
    } else if (note.array.parameter >= 0 && note.actor.act != worker::Act::read) {
      output_line = context.place_of(note.actor.stack).line;
    }
  }
  report.costs = costs_of(notes, context);
  const auto is_launch = [](const worker::Observation& note) {
    return note.event == Event::launched;
  };
  return {std::ranges::any_of(notes, is_launch), output_line};
}

}  // namespace speedlab
