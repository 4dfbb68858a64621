#pragma once

#include "app/code_commands.hpp"

namespace speedlab {

/// The subcommand `check`.
class CheckCommand {
 public:
  CheckCommand(Session& session, const CodeCommands::AddCommand& add);
  CheckCommand(const CheckCommand&) = delete;
  CheckCommand& operator=(const CheckCommand&) = delete;
  ~CheckCommand() = default;

 private:
  [[nodiscard]] CheckRequest request() const;
  [[nodiscard]] int check() const;

  Session& session_;
  std::vector<std::string> words_;  ///< The positional arguments.
  std::string json_;
  std::optional<PlanFlags> flags_;
};

}  // namespace speedlab
