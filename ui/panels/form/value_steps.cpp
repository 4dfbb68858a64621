#include "ui/panels/form/value_steps.hpp"

#include <algorithm>

#include "compute/model/plan.hpp"

namespace speedlab {

static std::set<Index> powers_of_two_up_to(Index last) {
  std::set<Index> powers;
  for (Index power = 1; power <= last; power *= 2) powers.insert(power);
  return powers;
}

std::set<Index> size_steps(const SizeSpec& size) {
  std::set<Index> presets(size.presets.begin(), size.presets.end());
  presets.insert(size.initial);
  // Doubling a matrix's side gives four to eight times the work, so a count takes a like step.
  const Index count_factor = size.initial % 10 == 0 ? 10 : 4;
  const Index factor = size.shape == Shape::square ? 2 : count_factor;
  std::set<Index> steps = presets;
  const auto add = [&](Index value) {
    const auto is_near = [&](Index preset) {
      return 2 * std::max(preset, value) < 3 * std::min(preset, value);
    };
    if (std::ranges::none_of(presets, is_near)) steps.insert(value);
  };
  for (Index value = size.initial; value <= size.largest; value *= factor) add(value);
  for (Index value = size.initial; value >= 1; value /= factor) add(value);
  return steps;
}

std::set<Index> thread_steps(const CpuInfo& cpu) {
  std::set<Index> steps = powers_of_two_up_to(Plan::most_threads);
  for (const int cores : {cpu.allowed_cores, std::min(cpu.physical_cores, cpu.allowed_cores)})
    steps.insert(std::clamp(cores, 1, Plan::most_threads));
  return steps;
}

std::set<Index> block_steps() { return powers_of_two_up_to(Block::most_threads); }

std::optional<Index> next_step(const std::set<Index>& steps, const std::vector<Index>& values,
                               bool up) {
  if (up) {
    const auto above = steps.upper_bound(std::ranges::max(values));
    return above == steps.end() ? std::nullopt : std::optional(*above);
  }
  const auto not_below = steps.lower_bound(std::ranges::min(values));
  return not_below == steps.begin() ? std::nullopt : std::optional(*std::prev(not_below));
}

}  // namespace speedlab
