#include "compute/diagnosis/gpu_work.hpp"

#include <cxxabi.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "compute/base/errors.hpp"
#include "compute/base/one_line.hpp"
#include "compute/base/quantities.hpp"
#include "compute/code/check/checked_run.hpp"
#include "compute/code/check/emulator_notes.hpp"
#include "compute/code/check/note_words.hpp"
#include "compute/code/worker_harness.hpp"
#include "compute/formats/code_text.hpp"
#include "compute/platform/system.hpp"

namespace speedlab {
namespace {

using CountNotes = std::vector<worker::Observation>;

/// Of the CPU's time. A count takes a second or two, unless the host's own code is long.
constexpr Seconds longest_count{4};

SourceLine line_in(const worker::Stack& stack, const NoteContext& context) {
  const Diagnostic place = context.place_of(stack);
  return {place.header, place.line};
}

GpuSite gpu_site_of(const worker::Observation& note, const NoteContext& context) {
  GpuSite site{line_in(note.actor.stack, context), line_in(note.other.stack, context),
               note.array.space, note.actor.act, note.site};
  if (site.parting.line == 0) site.parting = site.place;
  if (!site.is_access()) return site;
  site.cost = {site.place.header,
               site.place.line,
               site.counts.cost / site.counts.runs,
               site.counts.least / site.counts.runs,
               static_cast<int>(note.numbers[3]),
               context.warp_of(note)};
  return site;
}

/// Blocks that read the same sector find it in the second-level cache. So a launch is taken to
/// fetch an array once at most, and to write it once.
void share_out_arrays(GpuLaunches& launches, const std::map<std::string, double>& array_bytes) {
  std::map<std::pair<std::string, worker::Act>, double> fresh;
  for (const GpuSite& site : launches.sites)
    fresh[{site.cost.example.array, site.act}] += site.counts.fresh;
  for (GpuSite& site : launches.sites) {
    if (site.counts.fresh <= 0 || site.is_shared()) continue;
    const std::string& array = site.cost.example.array;
    const double whole = launches.counts.launches * array_bytes.at(array) / worker::sector_bytes;
    const double per_sector = site.is_atomic() ? worker::sector_bytes / site.cost.example.width : 1;
    site.distant_sectors =
        site.counts.fresh * std::min(1 / per_sector, whole / fresh[{array, site.act}]);
  }
}

GpuWork gpu_work_in(const CountNotes& notes, const NoteContext& context) {
  using worker::Event;
  GpuWork work;
  std::map<std::string, double> array_bytes;
  for (const worker::Observation& note : notes) {
    const SourceLine place = line_in(note.actor.stack, context);
    if (note.event == Event::launches && note.launched.launches >= 1) {
      const std::string symbol(note.array.symbol,
                               strnlen(note.array.symbol, sizeof note.array.symbol));
      work.launches.push_back({kernel_name(symbol), place, note.launched});
    } else if (note.event == Event::copies) {
      work.copies.push_back({place, static_cast<worker::Route>(note.numbers[2]),
                             static_cast<double>(note.numbers[0]),
                             static_cast<double>(note.numbers[1])});
    } else if (note.event == Event::work && !work.launches.empty() && place.line > 0 &&
               note.site.runs > 0) {
      const GpuSite& site = work.launches.back().sites.emplace_back(gpu_site_of(note, context));
      double& bytes = array_bytes[site.cost.example.array];
      bytes = std::max(bytes, static_cast<double>(note.array.bytes));
    }
  }
  for (GpuLaunches& launches : work.launches) share_out_arrays(launches, array_bytes);
  return work;
}

/// A kernel may take its indices from what the blocks that did not run should have written.
bool has_gone_astray(const CountNotes& notes) {
  using worker::Event;
  return std::ranges::any_of(notes, [](const worker::Observation& note) {
    return note.is_harmless == 0 &&
           (note.event == Event::out_of_bounds || note.event == Event::bad_index ||
            note.event == Event::wild_pointer || note.event == Event::launch);
  });
}

/// Nothing if the call did not come to a good end.
std::optional<CountNotes> notes_of_count(const CheckTarget& target, bool is_sampled) {
  WorkerSetting setting = emulator_setting(target);
  setting.environment.push_back(
      fmt::format("SPEEDLAB_COUNT_WORK={}", is_sampled ? "sample" : "all"));
  const WorkloadCode& workload = *target.tools.workload();
  const Input input = CaseRunner(*target.tools.oracle, target.tools.cancel)
                          .counted({target.scope.full_size, target.scope.options})
                          .input;
  const std::unique_ptr<Problem> problem = workload.make_problem(input, target.tools.cancel);
  const Slots slots = slots_of(*problem);
  WorkerLink worker(setting);
  try {
    worker.load(slots);
    worker.run(slots, {});
  } catch (const CaseFailure&) {
    return std::nullopt;
  }
  CountNotes notes = notes_in(worker.last_words());
  if (has_gone_astray(notes)) return std::nullopt;
  return notes;
}

}  // namespace

std::string kernel_name(const std::string& symbol) {
  const std::unique_ptr<char, void (*)(void*)> plain(
      symbol.starts_with("_Z") ? abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr)
                               : nullptr,
      std::free);
  std::string name = plain ? plain.get() : symbol;
  const std::size_t arguments = name.find('<');
  const std::size_t scope = name.substr(0, arguments).rfind("(anonymous namespace)::");
  if (scope != std::string::npos) name.erase(0, name.find("::", scope) + 2);
  if (name.starts_with("void ")) name.erase(0, name.find(' ') + 1);
  const bool is_template = name.find('<') < name.find('(');
  return one_line(as_utf8(name.substr(0, is_template ? name.find(">(") + 1 : name.find('('))));
}

GpuWork count_gpu_work(const Subject& subject) {
  const CodeFile& file = *subject.file.code;
  CodeTools tools = subject.tools;
  tools.time_limit = longest_count;
  const Program program = tools.compile(file, Purpose::emulating);
  if (program.file.empty()) throw Unavailable("Clang does not take the file. " + program.failure);

  // A sample of blocks serves at any size. Code that needs all of its blocks gets a smaller one.
  CheckScope scope = subject.file.scopes.at(subject.result.job);
  const Index shrinking = tools.workload()->size.shape == Shape::square ? 4 : 16;
  constexpr int most_tries = 3;
  double growth = 1;
  for (int tries = 0; tries < most_tries; ++tries) {
    subject.tell(fmt::format("Counting its work at size {}", group_digits(scope.full_size)),
                 0.6 + 0.1 * tries);
    const bool is_too_large =
        4 * tools.workload()->memory(scope.full_size, scope.options) > free_memory().bytes;
    const std::optional<CountNotes> notes =
        is_too_large ? std::nullopt : notes_of_count({file, program, scope, tools}, tries == 0);
    if (notes) {
      GpuWork work = gpu_work_in(*notes, {file, tools.workload(), ProgramImage(program.file)});
      work.size = scope.full_size;
      for (GpuLaunches& launches : work.launches) launches.growth = growth;
      return work;
    }
    growth *= 16;
    scope.full_size = std::max(scope.full_size / shrinking, tools.oracle->smallest);
  }
  throw Unavailable("The CPU could not run it to its end, even at smaller sizes.");
}

}  // namespace speedlab
