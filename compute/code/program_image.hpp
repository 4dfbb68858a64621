#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "compute/model/code_file.hpp"

namespace speedlab {

/// A compiled program's symbols, and the lines of the user's files at which its addresses lie.
class ProgramImage {
 public:
  /// Of a file that cannot be read, it knows nothing.
  explicit ProgramImage(const std::filesystem::path& program);
  ProgramImage(const ProgramImage&) = delete;
  ProgramImage& operator=(const ProgramImage&) = delete;
  ~ProgramImage();

  /// Those that the program defines and that have a size, as the linker spells them.
  [[nodiscard]] std::vector<std::string> symbols() const;

  struct Found {
    std::uint64_t address;
    Diagnostic place;
  };

  /// The first of the frames that lies in the user's files, after `skipped` that do.
  [[nodiscard]] std::optional<Found> innermost(std::span<const std::uint64_t> frames,
                                               int skipped = 0) const;

 private:
  struct Handles;

  /// Several, where calls were inlined.
  [[nodiscard]] std::vector<Diagnostic> places_of(std::uint64_t address) const;

  std::unique_ptr<Handles> handles_;
  mutable std::map<std::uint64_t, std::vector<Diagnostic>> places_;
};

}  // namespace speedlab
