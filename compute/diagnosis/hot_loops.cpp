#include "compute/diagnosis/hot_loops.hpp"

#include <algorithm>

namespace speedlab {
namespace {

/// The compiler's remarks know which of its lines is a loop's first. Without one, the last jump
/// back has the line of the loop's test.
SourceLine first_line_of(const LoopStudy& loop, const MachineCode& code,
                         const std::vector<LoopRemark>& remarks) {
  SourceLine of_jump;
  for (const int member : loop.members) {
    const MachineInstruction& one = code.instructions[member];
    const std::uint64_t target = one.jump_target();
    if (target != 0 && target <= one.address && one.place.line > 0) of_jump = one.place;
  }
  if (std::ranges::count(remarks, of_jump, &LoopRemark::loop) > 0) return of_jump;
  for (const SourceLine& line : loop.lines) {
    if (std::ranges::count(remarks, line, &LoopRemark::loop) > 0) return line;
  }
  return of_jump.line > 0 || loop.lines.empty() ? of_jump : *loop.lines.begin();
}

/// A line between its first and its last may have no instruction left in it.
bool spans(const LoopStudy& loop, const SourceLine& place) {
  constexpr int farthest = 3;  // The lines of an inlined function lie elsewhere.
  const auto next = loop.lines.lower_bound(place);
  if (next == loop.lines.end() || next->header != place.header) return false;
  return *next == place ||
         (next != loop.lines.begin() && next->line - std::prev(next)->line <= farthest);
}

/// A loop whose floats are loaded as vectors and then added one by one is no vector loop.
int vector_bits_of(const LoopStudy& loop, const MachineCode& code) {
  int vectors = 0;
  int scalars = 0;
  int widest = 0;
  for (const int member : loop.members) {
    const MachineInstruction& one = code.instructions[member];
    widest = std::max(widest, one.vector_bits());
    vectors += one.vector_bits() > 0 ? 1 : 0;
    scalars += one.is_scalar_float() ? 1 : 0;
  }
  return vectors > scalars ? widest : 0;
}

const VectorObstacle* obstacle_of(const LoopStudy& loop, const MachineCode& code,
                                  const std::vector<LoopRemark>& remarks) {
  const auto has = [&](auto trait) {
    return std::ranges::any_of(
        loop.members, [&](int member) { return std::invoke(trait, code.instructions[member]); });
  };
  if (has(&MachineInstruction::is_atomic)) return &atomic_in_loop;
  if (has(&MachineInstruction::divides_integers)) return &integer_division;
  const VectorObstacle* of_statement = nullptr;
  for (const LoopRemark& remark : remarks) {
    if (remark.loop == loop.place && remark.obstacle != nullptr) return remark.obstacle;
    if (remark.obstacle != nullptr && (spans(loop, remark.statement) || spans(loop, remark.loop)))
      of_statement = remark.obstacle;
  }
  if (is_vectorised_in(loop, remarks) && has(&MachineInstruction::is_scalar_float))
    return &ordered_float_sum;
  if (has([](const MachineInstruction& one) { return !one.callee().empty(); }))
    return &call_in_loop;
  return of_statement != nullptr ? of_statement : &unnamed_obstacle;
}

LoopStudy study_of(const MachineLoop& machine_loop, double share, const MachineCode& code,
                   const std::vector<LoopRemark>& remarks) {
  LoopStudy loop{.place = {}, .members = machine_loop.members, .share = share};
  for (const int member : loop.members) {
    const MachineInstruction& one = code.instructions[member];
    if (one.place.line > 0) loop.lines.insert(one.place);
    loop.stores = loop.stores || one.stores();
  }
  loop.place = first_line_of(loop, code, remarks);
  loop.vector_bits = vector_bits_of(loop, code);
  if (loop.vector_bits == 0) loop.obstacle = obstacle_of(loop, code, remarks);
  if (loop.obstacle == &carried_value && loop.stores) loop.obstacle = &running_total;
  loop.is_interchanged = std::ranges::any_of(remarks, [&](const LoopRemark& remark) {
    return remark.is_interchanged && remark.loop.header == loop.place.header &&
           std::abs(remark.loop.line - loop.place.line) <= 2;
  });
  return loop;
}

}  // namespace

bool is_vectorised_in(const LoopStudy& loop, const std::vector<LoopRemark>& remarks) {
  return std::ranges::any_of(remarks, [&](const LoopRemark& remark) {
    return remark.is_vectorised && loop.lines.contains(remark.loop);
  });
}

std::vector<LoopStudy> hot_loops_of(const TimeProfile& profile, const MachineCode& code,
                                    const std::vector<LoopRemark>& remarks) {
  std::map<int, double> shares;
  for (const auto& [instruction, share] : profile.instructions) {
    const int loop = code.instructions[instruction].loop;
    if (loop != MachineInstruction::no_loop && code.loops[loop].is_innermost) shares[loop] += share;
  }
  std::vector<LoopStudy> copies;
  copies.reserve(shares.size());
  for (const auto& [loop, share] : shares)
    copies.push_back(study_of(code.loops[loop], share, code, remarks));
  std::ranges::stable_sort(copies, std::greater(), &LoopStudy::share);
  std::vector<LoopStudy> loops;
  for (LoopStudy& copy : copies) {
    const auto same = std::ranges::find_if(loops, [&](const LoopStudy& loop) {
      return loop.place == copy.place && (loop.vector_bits > 0) == (copy.vector_bits > 0);
    });
    if (same == loops.end()) {
      loops.push_back(std::move(copy));
    } else {
      same->share += copy.share;
      same->lines.merge(copy.lines);
      if (copy.share > 0.02)
        same->members.insert(same->members.end(), copy.members.begin(), copy.members.end());
    }
  }
  std::erase_if(loops,
                [](const LoopStudy& loop) { return loop.share < 0.04 || loop.lines.empty(); });
  std::ranges::stable_sort(loops, std::greater(), &LoopStudy::share);
  return loops;
}

}  // namespace speedlab
