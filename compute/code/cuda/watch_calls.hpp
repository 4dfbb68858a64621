// The calls of the emulator that go before a function's instructions.
#pragma once

#include <set>

#include "compute/code/cuda/device_unit.hpp"
#include "compute/code/cuda/ir_text.hpp"
#include "compute/code/worker/emulator/device_code.hpp"

namespace speedlab {

using SourceFiles = std::map<std::string, std::string>;  ///< The texts, by their paths.

/// What a type of the IR holds. That does not say whether an integer has a sign.
worker::Content content_of(std::string_view type);

class WatchCalls {
 public:
  WatchCalls(const DeviceUnit& unit, const DeviceFunction& function, const SourceFiles& sources);

  /// For the copy that is watched: at each access beyond the thread's own variables, at each turn
  /// of a loop, and at each `return;`.
  [[nodiscard]] std::string before_watched(std::size_t line) const;

  /// For the fast copy, which lets other threads run only at a volatile access.
  [[nodiscard]] std::string before_fast(std::size_t line) const;

  /// Whether it is a load or a store that names a __shared__ array.
  [[nodiscard]] bool is_in_shared_array(std::size_t line) const;

 private:
  void follow_pointers();
  void find_loops();
  [[nodiscard]] bool is_shared(std::string_view pointer) const;
  [[nodiscard]] bool is_local(std::string_view pointer) const;
  [[nodiscard]] std::string access_call(std::string_view pointer, std::string_view bytes,
                                        int alignment, worker::Touch touch,
                                        std::string_view location,
                                        worker::Content content = worker::Content::unknown) const;
  [[nodiscard]] bool stores(std::size_t line) const;
  [[nodiscard]] bool is_poll(std::size_t line) const;
  [[nodiscard]] bool is_return(const ir::Instruction& branch) const;
  [[nodiscard]] std::string before_load_or_store(std::size_t line) const;
  [[nodiscard]] std::string before_call(const ir::Instruction& call) const;

  const DeviceUnit& unit_;
  const DeviceFunction& function_;
  const SourceFiles& sources_;
  std::vector<ir::Instruction> instructions_;
  std::set<std::string_view> locals_;
  std::set<std::string_view> shared_;         ///< Pointers into shared arrays.
  std::map<std::size_t, std::size_t> loops_;  ///< The first line of each, by its last.
};

}  // namespace speedlab
