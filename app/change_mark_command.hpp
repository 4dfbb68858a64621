#pragma once

#include "app/code_commands.hpp"

namespace speedlab {

/// The subcommand change-mark, which sets a teacher's own points and comments.
class ChangeMarkCommand {
 public:
  explicit ChangeMarkCommand(const CodeCommands::AddCommand& add);
  ChangeMarkCommand(const ChangeMarkCommand&) = delete;
  ChangeMarkCommand& operator=(const ChangeMarkCommand&) = delete;
  ~ChangeMarkCommand() = default;

 private:
  [[nodiscard]] int change() const;

  std::string folder_;
  std::string student_;
  std::string points_;
  std::string comment_;
  CLI::Option* points_flag_ = nullptr;
  CLI::Option* comment_flag_ = nullptr;
};

}  // namespace speedlab
