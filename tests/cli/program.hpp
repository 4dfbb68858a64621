#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <string>

namespace speedlab::testing {

using Json = nlohmann::json;

struct Outcome {
  int status = 0;  ///< Minus the signal's number, if one ended the program.
  std::string out;
  std::string err;

  [[nodiscard]] Json json() const { return Json::parse(out); }
};

struct Circumstances {
  std::string setup = {};         ///< Shell commands to run first, such as ulimit or export.
  std::string launcher = {};      ///< A program that starts it, such as taskset.
  std::string interrupt_at = {};  ///< Sends Ctrl-C once standard error holds this.
  std::function<void()> interruption = nullptr;  ///< Happens then, in place of Ctrl-C.
};

std::string cli_path();

/// Runs the real speedlab-cli through the shell. It sees no GPU and none of the caller's OpenMP
/// settings, so that it behaves alike on every machine.
Outcome run_cli(const std::string& arguments, const Circumstances& circumstances = {});

}  // namespace speedlab::testing
