#pragma once

#include <CLI/CLI.hpp>

#include "app/code_commands.hpp"

namespace speedlab {

/// labs, try-lab, hand-out and autograder.
class LabCommands {
 public:
  LabCommands(Session& session, const CodeCommands::AddCommand& add);

 private:
  [[nodiscard]] int try_out() const;
  [[nodiscard]] int hand_out() const;
  [[nodiscard]] int write_zip_for_gradescope() const;

  Session& session_;
  std::string lab_;
  std::string output_;
  std::string mark_flags_;
  std::optional<Launcher> launcher_;
  std::optional<PlanFlags> trial_flags_;
};

}  // namespace speedlab
