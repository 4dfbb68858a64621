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

static Index bytes_of(const Parameter& buffer, Index problem_size) {
  return buffer.amount.whole_at({problem_size, {}}) * buffer.type.bytes;
}

Index Workload::buffer_bytes(Index problem_size) const {
  Index bytes = 0;
  for (const Parameter& parameter : parameters) {
    if (parameter.is_buffer()) bytes += bytes_of(parameter, problem_size);
  }
  return bytes;
}

Index Workload::memory(Index problem_size) const {
  Index bytes = buffer_bytes(problem_size) + check_bytes_per_item * size.items(problem_size);
  for (const Parameter& parameter : parameters) {
    // Each execution starts from a second copy.
    if (parameter.role == Role::inout) bytes += bytes_of(parameter, problem_size);
  }
  return bytes;
}

double Workload::bytes_copied_in(Index problem_size) const {
  double bytes = 0;
  for (const Parameter& parameter : parameters) {
    if (!parameter.is_copied_in()) continue;
    bytes += parameter.amount.at({problem_size, {}}) * parameter.type.bytes;
  }
  return bytes;
}

}  // namespace speedlab
