#include "compute/diagnosis/vector_remarks.hpp"

#include <sstream>

#include "compute/code/diagnostics.hpp"

namespace speedlab {

const VectorObstacle integer_division{"it divides integers, which vector units cannot"};
const VectorObstacle atomic_in_loop{"it makes atomic updates"};
const VectorObstacle ordered_float_sum{
    "it adds floating-point numbers up in order, and another order would round differently",
    "Allow another order with #pragma omp simd reduction(+ : total) above the loop."};
const VectorObstacle call_in_loop{
    "it calls a function that the compiler does not inline",
    "Put that function's work in the loop, or take the call out of it."};
const VectorObstacle carried_value{
    "each turn needs a value that the turn before it computed",
    "Work on several independent items side by side, in the innermost loop."};
const VectorObstacle running_total{carried_value.reason};
const VectorObstacle long_strides{"the cells that it uses lie far apart"};
const VectorObstacle unnamed_obstacle{
    "the compiler gives no reason that Speedlab can put in plain words",
    "Make it a counted loop over neighbouring cells, without branches, and put #pragma omp simd "
    "above it."};

namespace {

constexpr VectorObstacle branching{
    "it branches, or may leave the loop early",
    "Give every turn the same steps: move tests for edges out of the loop, write a choice as "
    "a ? b : c, or work on several items side by side."};
constexpr VectorObstacle dependence{
    "a turn may read what an earlier one wrote",
    "If the arrays never overlap, say so with __restrict or #pragma omp simd. A true running "
    "value needs another algorithm."};
constexpr VectorObstacle uncounted{
    "the number of its turns is not known when it starts",
    "Give it a bound that it cannot change, in a local variable, or work on several items side by "
    "side."};
constexpr VectorObstacle volatile_access{"it uses a volatile or atomic variable",
                                         "Work on a plain local variable, and store it once."};
constexpr VectorObstacle scattered{
    "it writes to cells that its data choose, which may be the same"};
constexpr VectorObstacle irregular{
    "the cells that it uses are not neighbours, or the compiler cannot tell that they are",
    "Index with the loop's own signed counter plus a constant, and move any clamping or % out of "
    "the loop."};
constexpr VectorObstacle setting_errno{"it calls a maths function that may have to set errno",
                                       "Tell the compiler that nothing reads errno.",
                                       "-fno-math-errno"};
constexpr VectorObstacle lacking_instruction{
    "the instructions that the compiler may use have no quick vector form of its arithmetic",
    "Use 32-bit types where they are enough, or let the compiler use all of this CPU's "
    "instructions."};
constexpr VectorObstacle one_cell{
    "it stores to the same cell in every turn, or in a pattern that the compiler cannot follow",
    "Keep a running value in a local variable, and store it after the loop."};

/// By a part of the compiler's message. The first that fits counts.
constexpr auto obstacle_signs = std::to_array<std::pair<std::string_view, const VectorObstacle*>>({
    {"__builtin_sqrt", &setting_errno},
    {"-fno-math-errno", &setting_errno},
    {"clobbers memory", &call_in_loop},
    {"call instruction cannot", &call_in_loop},
    {"control flow", &branching},
    {"latch block not empty", &branching},
    {"multiple exits", &branching},
    {"early exit", &branching},
    {"contains a switch", &branching},
    {"gather/scatter", &scattered},
    {"possible dependence", &dependence},
    {"unsafe dependent", &dependence},
    {"alias", &dependence},
    {"reorder memory", &dependence},
    {"number of iterations", &uncounted},
    {"number of loop iterations", &uncounted},
    {"volatile", &volatile_access},
    {"reorder floating-point", &ordered_float_sum},
    {"not suitable for", &irregular},
    {"complicated access pattern", &one_cell},
    {"data ref analysis", &irregular},
    {"array bounds", &irregular},
    {"no vectype for stmt", &irregular},
    {"unsupported use in stmt", &carried_value},
    {"could not be identified as reduction", &carried_value},
    {"unsupported data-type", &lacking_instruction},
    {"stmt not supported", &lacking_instruction},
    {"not profitable", &lacking_instruction},
    {"vectorization is not beneficial", &lacking_instruction},
});

const VectorObstacle* obstacle_in(std::string_view message) {
  for (const auto& [sign, obstacle] : obstacle_signs) {
    if (message.find(sign) != std::string::npos) return obstacle;
  }
  return nullptr;
}

}  // namespace

std::vector<LoopRemark> read_loop_remarks(std::string_view log) {
  std::vector<LoopRemark> remarks;
  LoopRemark clangs;  // Clang gives its reasons first, and then the loop. GCC does the opposite.
  bool awaits_reason = false;
  std::istringstream lines{std::string(log)};
  for (std::string line; std::getline(lines, line);) {
    const auto says = [&](const char* words) { return line.find(words) != std::string::npos; };
    const Diagnostic own = first_own_place(line.substr(0, line.find(": "))).value_or(Diagnostic{});
    const SourceLine place{own.header, own.line};
    if (says(": optimized: loop vectorized") || says(": remark: vectorized loop")) {
      remarks.push_back({.loop = place, .is_vectorised = true});
    } else if (says(": optimized: loops interchanged")) {
      remarks.push_back({.loop = place, .is_interchanged = true});
    } else if (says(": missed: couldn't vectorize loop")) {
      remarks.push_back({place});
      awaits_reason = true;
    } else if (says(": missed: ") && std::exchange(awaits_reason, false)) {
      remarks.back() = {remarks.back().loop, place, obstacle_in(line)};
    } else if (says(": remark: ")) {
      if (clangs.obstacle == nullptr) clangs = {{}, place, obstacle_in(line)};
      if (!says("[-Rpass-missed=")) continue;
      clangs.loop = place;
      remarks.push_back(std::exchange(clangs, {}));
    }
  }
  return remarks;
}

}  // namespace speedlab
