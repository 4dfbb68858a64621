#pragma once

#include <CLI/CLI.hpp>

#include <functional>
#include <optional>
#include <string>

#include "app/plan_flags.hpp"
#include "app/upload_flags.hpp"
#include "compute/session/session.hpp"

namespace speedlab {

/// The subcommands for students' code and teachers' labs: starter, new-lab and mark.
class CodeCommands {
 public:
  /// Adds a subcommand, whose action returns the exit status.
  using AddCommand =
      std::function<CLI::App&(const char* name, const char* help, std::function<int()> action)>;

  CodeCommands(Session& session, const AddCommand& add);
  CodeCommands(const CodeCommands&) = delete;
  CodeCommands& operator=(const CodeCommands&) = delete;
  ~CodeCommands() = default;

 private:
  void add_starter(const AddCommand& add);
  void add_new_lab(const AddCommand& add);
  void add_mark(const AddCommand& add);
  [[nodiscard]] int write_starter() const;
  [[nodiscard]] int write_lab() const;
  [[nodiscard]] int mark() const;

  Session& session_;
  std::vector<std::string> words_;  ///< The positional arguments.
  std::string lab_;
  std::string backend_;
  std::string level_ = textbook_level;
  std::string output_;
  std::string example_;
  std::string csv_;
  std::string names_;
  std::string subfolders_;
  bool hides_names_ = false;
  bool goes_without_sandbox_ = false;
  std::optional<Launcher> launcher_;
  std::optional<PlanFlags> mark_flags_;
  UploadFlags upload_flags_;
};

}  // namespace speedlab
