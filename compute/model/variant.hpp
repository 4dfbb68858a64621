#pragma once

#include <functional>
#include <string>
#include <utility>

#include "compute/model/backend.hpp"
#include "compute/backends/problem.hpp"

namespace speedlab {

class Cpu;
class Gpu;

/// The timed part of a variant: solves the problem once.
using Execution = std::function<void()>;

/// Who decides a CUDA variant's block size.
enum class BlockChoice { user, own };

/// The code that makes a variant a mistake, and what the textbook variant has in its place. Both
/// are quoted from the source.
struct BugQuote {
  std::string faulty;
  std::string right;

  friend bool operator==(const BugQuote&, const BugQuote&) = default;
};

/// One level on one back end. Its function allocates, untimed, and returns the timed part.
struct Variant {
  std::string level;
  Backend backend = Backend::serial;
  BlockChoice block_choice = BlockChoice::user;
  std::function<Execution(Problem&, Cpu&)> prepare_cpu = nullptr;
  std::function<Execution(Problem&, Gpu&)> prepare_gpu = nullptr;  ///< Empty without CUDA.
  BugQuote fault{};  ///< Empty, but for the variants of a mistake.
};

inline Variant with_fault(Variant variant, BugQuote fault) {
  variant.bug = std::move(fault);
  return variant;
}

/// Adapts a function on a workload's own problem type to the runner's view of it.
template <class OwnProblem, class Device>
auto as_preparation(Execution (*prepare)(OwnProblem&, Device&)) {
  return [prepare](Problem& problem, Device& device) {
    return prepare(dynamic_cast<OwnProblem&>(problem), device);
  };
}

/// A function with nothing to allocate is timed whole.
template <class OwnProblem, class Device>
auto as_preparation(void (*solve)(OwnProblem&, Device&)) {
  return [solve](Problem& problem, Device& device) -> Execution {
    return [solve, own = &dynamic_cast<OwnProblem&>(problem), &device] { solve(*own, device); };
  };
}

template <auto Function>
Variant serial_variant(std::string level) {
  return {std::move(level), Backend::serial, BlockChoice::user, as_preparation(Function)};
}

template <auto Function>
Variant openmp_variant(std::string level) {
  return {std::move(level), Backend::openmp, BlockChoice::user, as_preparation(Function)};
}

/// A build without CUDA keeps the variant in the catalog, but does not link its function.
template <auto Function>
Variant cuda_variant(std::string level, BlockChoice block_choice = BlockChoice::user) {
  Variant variant{std::move(level), Backend::cuda, block_choice};
#ifdef SPEEDLAB_LINKS_CUDA
  variant.prepare_gpu = as_preparation(Function);
#endif
  return variant;
}

}  // namespace speedlab
