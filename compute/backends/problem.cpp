#include "compute/backends/problem.hpp"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "compute/base/errors.hpp"

namespace speedlab {
namespace {

/// Visits `bytes` in stretches that are short enough for Cancel.
template <class Visit>
void in_stretches(Index bytes, const std::stop_token& cancel, const Visit& visit) {
  constexpr Index stretch = Index{4} << 20;
  for (Index first = 0; first < bytes; first += stretch) {
    throw_if_cancelled(cancel);
    visit(first, static_cast<std::size_t>(std::min(stretch, bytes - first)));
  }
}

void copy_buffer(const std::byte* from, std::byte* to, Index bytes, const std::stop_token& cancel) {
  in_stretches(bytes, cancel, [&](Index first, std::size_t count) {
    std::memcpy(to + first, from + first, count);
  });
}

/// Far smaller than a second copy of an input that may fill the memory.
std::uint64_t digest_of(const Problem::Buffer& buffer, const std::stop_token& cancel) {
  std::uint64_t digest = 0;
  in_stretches(buffer.bytes, cancel, [&](Index first, std::size_t count) {
    const auto* bytes = reinterpret_cast<const char*>(buffer.memory.data());
    digest = 31 * digest + std::hash<std::string_view>()({bytes + first, count});
  });
  return digest;
}

}  // namespace

Problem::Problem(const Workload& workload, const ProblemRules& rules, Input input,
                 const std::stop_token& cancel)
    : workload_(workload), rules_(rules), input_(std::move(input)) {
  for (const Parameter& parameter : workload.parameters) {
    if (!parameter.is_buffer()) continue;
    const Index bytes = parameter.amount.whole_at(input_) * parameter.type.bytes;
    const Index spare = bytes < least_spaced_bytes ? 0 : spare_bytes;
    buffers_.push_back({&parameter, bytes, AlignedArray<std::byte>(bytes + spare),
                        AlignedArray<std::byte>(parameter.role == Role::inout ? bytes : 0)});
  }
  make_inputs(cancel);
  reset(cancel);  // Touches the outputs' pages, so that pinning them is quick.
  judge_ = rules.make_judge(*this);
}

void Problem::make_inputs(const std::stop_token& cancel) {
  if (rules_.fill) rules_.fill(*this, cancel);
  for (Buffer& buffer : buffers_) {
    if (buffer.parameter->role == Role::in) buffer.digest = digest_of(buffer, cancel);
    if (buffer.parameter->role != Role::inout) continue;
    copy_buffer(buffer.memory.data(), buffer.start.data(), buffer.bytes, cancel);
  }
}

void* Problem::address_of(std::string_view name, NumberType type, bool to_write) const {
  for (const Buffer& buffer : buffers_) {
    const Parameter& parameter = *buffer.parameter;
    if (parameter.name != name || parameter.type != type) continue;
    if (to_write ? !parameter.is_output() : parameter.role == Role::out) break;
    const bool as_made = !to_write && parameter.role == Role::inout;
    return as_made ? buffer.start.data() : buffer.memory.data();
  }
  throw std::logic_error(workload_.id + " declares no such buffer: " + std::string(name));
}

void Problem::reset(const std::stop_token& cancel) {
  wrong_cell_.reset();
  for (const Buffer& buffer : buffers_) {
    const Role role = buffer.parameter->role;
    if (role == Role::inout) {
      copy_buffer(buffer.start.data(), buffer.memory.data(), buffer.bytes, cancel);
    } else if (role != Role::in) {
      in_stretches(buffer.bytes, cancel, [&](Index first, std::size_t count) {
        std::memset(buffer.memory.data() + first, role == Role::out ? poison_byte : 0, count);
      });
    }
  }
}

Judgement Problem::judge(const std::stop_token& cancel) {
  const auto changed = std::ranges::find_if(buffers_, [&](const Buffer& buffer) {
    return buffer.parameter->role == Role::in && digest_of(buffer, cancel) != buffer.digest;
  });
  if (changed != buffers_.end()) make_inputs(cancel);

  Judgement judgement = remembered(judge_(cancel));
  if (changed != buffers_.end()) {
    judgement.correct = false;
    judgement.detail = on_changed_input(*changed->parameter);
  }
  return judgement;
}

Judgement Problem::judge_outputs(const std::stop_token& cancel) {
  return remembered(rules_.make_judge(*this)(cancel));
}

Judgement Problem::remembered(Judgement judgement) {
  wrong_cell_ = judgement.wrong_cell;
  pictures_ = judgement.pictures;
  return judgement;
}

bool Problem::is_repeatable() const {
  return std::ranges::count(workload_.parameters, Role::inout, &Parameter::role) == 0;
}

bool Problem::is_quick_to_judge() const {
  return workload_.memory(input_.size, input_.options) <= 64;
}

void fill_with_image(const Picture& image, const Problem& problem, const std::stop_token& cancel) {
  const Index n = problem.input().size;
  for (Index row = 0; row < n; ++row) {
    throw_if_cancelled(cancel);
    for (Index first = 0; first < n; first += image.columns) {
      std::memcpy(problem.buffers().front().memory.data() + row * n + first,
                  &image.pixels[row % image.rows() * image.columns],
                  std::min<Index>(image.columns, n - first));
    }
  }
}

std::string on_changed_input(const Parameter& parameter) {
  return "It changed its input " + parameter.name + ", which it may only read.";
}

}  // namespace speedlab
