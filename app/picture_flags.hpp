#pragma once

#include <CLI/CLI.hpp>

#include "compute/session/input_files.hpp"
#include "compute/session/session.hpp"

namespace speedlab {

/// What `speedlab` writes in place of opening its window.
class PictureFlags {
 public:
  explicit PictureFlags(CLI::App& program);

  [[nodiscard]] bool any_given() const {
    return !(png_.empty() && handout_.empty() && worksheet_.empty());
  }

  /// Tries the files before a run is spent on them. It needs the application object.
  void require_usable(std::optional<View> view, const InputFiles& inputs);

  /// Throws InputError where the view has nothing to show.
  void write(const Session& session, const Report& report, std::optional<View> view) const;

 private:
  std::string png_;
  std::string handout_;
  std::string worksheet_;
  std::pair<int, int> size_;
  bool kernels_alone_ = false;
};

}  // namespace speedlab
