#include "compute/diagnosis/profile_details.hpp"

#include <fmt/format.h>

#include "compute/base/quantities.hpp"

namespace speedlab {

std::vector<Instruction> assembly_of(const TimeProfile& profile, const MachineCode& code,
                                     const std::vector<LoopStudy>& loops) {
  std::set<int> functions;
  std::set<int> in_hot_loops;
  for (const auto& [index, share] : profile.instructions)
    functions.insert(code.instructions[index].function);
  for (const LoopStudy& loop : loops) in_hot_loops.insert(loop.members.begin(), loop.members.end());
  std::vector<Instruction> assembly;
  for (int index = 0; index < std::ssize(code.instructions); ++index) {
    const MachineInstruction& one = code.instructions[index];
    if (!functions.contains(one.function) || one.mnemonic().starts_with("nop")) continue;
    const auto share = profile.instructions.find(index);
    // A jump's address says enough, without the long name of its own function.
    const std::string text =
        one.jump_target() != 0 ? one.text.substr(0, one.text.find(" <")) : one.text;
    assembly.push_back({one.place, fmt::format("{:x}  {}", one.address, text),
                        share != profile.instructions.end() ? share->second : 0,
                        in_hot_loops.contains(index)});
  }
  return assembly;
}

std::vector<std::string> on_library_calls(const TimeProfile& profile) {
  std::map<std::pair<std::string_view, SourceLine>, double> shares;
  for (const Snapshot& snapshot : profile.snapshots) {
    for (const ThreadMoment& moment : snapshot) {
      if (moment.doing == Doing::work && !moment.library.empty())
        shares[{moment.library, moment.place}] += profile.unit();
    }
  }
  std::vector<std::string> remarks;
  for (const auto& [call, share] : shares) {
    if (share < 0.15) continue;
    remarks.push_back(fmt::format("{} of the time is spent inside {:.60}, which line {} calls.",
                                  format_percent(std::min(share, 1.0)), call.first,
                                  call.second.line));
  }
  return remarks;
}

std::vector<Tally> tallies_of(const worker::HardwareCounts& counts) {
  std::vector<Tally> tallies;
  const auto add = [&](const char* id, const char* title, double count, double of) {
    if (count > 0 && of > 0)
      tallies.push_back({id, title, count / of, fmt::format("{:.2f}", count / of)});
  };
  add("instructions_per_cycle", "Instructions in a cycle, by the CPU's counters",
      counts.instructions, counts.cycles);
  add("missed_branches", "Mispredicted branches in 100", counts.missed_branches,
      counts.branches / 100);
  add("cache_misses", "Counted cache misses in 1,000 instructions", counts.cache_misses,
      counts.instructions / 1000);
  return tallies;
}

}  // namespace speedlab
