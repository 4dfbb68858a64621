#include "compute/model/workload.hpp"

#include <algorithm>
#include "compute/model/code_file.hpp"

namespace speedlab {

const Level* Workload::find_level(std::string_view level) const {
  const auto found = std::ranges::find(levels, level, &Level::id);
  return found == levels.end() ? nullptr : &*found;
}

const OptionSpec* Workload::find_option(std::string_view option) const {
  const auto found = std::ranges::find(options, option, &OptionSpec::id);
  return found == options.end() ? nullptr : &*found;
}

const Variant* Workload::find_variant(std::string_view level, Backend backend) const {
  const auto found = std::ranges::find_if(variants, [&](const Variant& variant) {
    return variant.level == level && variant.backend == backend;
  });
  return found == variants.end() ? nullptr : &*found;
}

void Workload::add_code_level() {
  levels.push_back({code_level, "Your code", "compiled for this run"});
  for (const Backend backend : all_backends) {
    variants.push_back({code_level, backend, {}, BlockChoice::own});
  }
}

bool Workload::has_more_sizes() const {
  return std::ranges::count(options, OptionSpec::Kind::size, &OptionSpec::kind) > 0;
}

Input Workload::input_at(Index problem_size, Options given) const {
  for (const OptionSpec& option : options) {
    if (!option.owner) given.emplace(option.id, option.initial);
  }
  return {problem_size, std::move(given)};
}

const Parameter* Workload::misfit(const Input& input) const {
  const auto found =
      std::ranges::find_if(parameters, [&](const Parameter& one) { return !one.fits(input); });
  return found == parameters.end() ? nullptr : &*found;
}

static Index bytes_of(const Parameter& buffer, const Input& input) {
  constexpr Index most_items = Index{1} << 53;  // More than any memory, and sums do not overflow.
  return std::min(buffer.amount.whole_at(input), most_items / buffer.type.bytes) *
         buffer.type.bytes;
}

Index Workload::buffer_bytes(Index problem_size, const Options& given) const {
  const Input input = input_at(problem_size, given);
  Index bytes = 0;
  for (const Parameter& parameter : parameters) {
    if (parameter.is_buffer()) bytes += bytes_of(parameter, input);
  }
  return bytes;
}

Index Workload::memory(Index problem_size, const Options& given) const {
  Index bytes = buffer_bytes(problem_size, given) + check_bytes_per_item * size.items(problem_size);
  for (const Parameter& parameter : parameters) {
    // Each execution starts from a second copy.
    if (parameter.role == Role::inout) bytes += bytes_of(parameter, input_at(problem_size, given));
  }
  return bytes;
}

double Workload::bytes_copied_in(Index problem_size, const Options& given) const {
  double bytes = 0;
  for (const Parameter& parameter : parameters) {
    if (!parameter.is_copied_in() || parameter.is_private) continue;
    bytes += parameter.amount.at(input_at(problem_size, given)) * parameter.type.bytes;
  }
  return bytes;
}

}  // namespace speedlab
