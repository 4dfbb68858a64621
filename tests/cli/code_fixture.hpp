#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <sstream>
#include <thread>

#include "compute/base/errors.hpp"
#include "compute/code/toolchain.hpp"
#include "compute/platform/confined_process.hpp"
#include "tests/cli/program.hpp"
#include "tests/support/required_tools.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {

/// A matrix sum: `before` stands above `solve`, `first` opens it, and `cell` is the loop's body.
/// With one line before, `first` is line 3 and `cell` line 5.
inline std::string sum_code(const std::string& before = "", const std::string& first = "",
                            const std::string& cell = "c[i] = a[i] + b[i];") {
  return fmt::format(
      "{}\nvoid solve(int* a, int* b, int* c, int rows, int n) {{\n{}\n"
      "for (long i = 0; i < 1L * rows * n; ++i) {{\n{}\n}}\n}}\n",
      before, first, cell);
}

/// The same in CUDA. `cell` is line 4, and `launch` line 7.
inline std::string sum_kernel(
    const std::string& cell = "if (i < count) c[i] = a[i] + b[i];",
    const std::string& launch = "add<<<(rows * n + 255) / 256, 256>>>(a, b, c, rows * n);") {
  return fmt::format(
      "#include <cstdio>\n__global__ void add(int* a, int* b, int* c, int count) {{\n"
      "const long i = blockIdx.x * blockDim.x + threadIdx.x;\n{}\n}}\n"
      "void solve(int* a, int* b, int* c, int rows, int n) {{\n{}\n}}\nint main() {{}}\n",
      cell, launch);
}

/// Runs the real program on files in a folder of the test's own.
class WithCode : public ::testing::Test {
 protected:
  [[nodiscard]] Outcome cli(const std::string& arguments, Circumstances circumstances = {}) const {
    circumstances.setup = fmt::format(
        "cd '{}'; export XDG_CACHE_HOME='{}'\n{}\n{}", folder.path().string(), cache().string(),
        uses_gpu ? "unset CUDA_VISIBLE_DEVICES" : "", circumstances.setup);
    return run_cli(arguments, circumstances);
  }

  /// For SetUp(). Without it, the program sees no GPU.
  void use_gpu_or_skip() {
    uses_gpu = true;
    const Json report = cli("run matrix-add --size 1 --backend serial --runs 1 --json -").json();
    if (report.at("context").at("gpus").empty()) GTEST_SKIP() << "There is no GPU.";
  }

  static bool has_program(const std::string& name) { return find_program(name).has_value(); }

  static bool has_race_checker() {
    try {
      find_archer_toolchain();
      return true;
    } catch (const Unavailable&) {
      return false;
    }
  }

  /// The results of a run, by their files' names; the baseline's name is empty.
  [[nodiscard]] std::map<std::string, Json> race(const std::string& arguments) const {
    const Outcome outcome = cli("run " + arguments + " --json -");
    if (outcome.out.empty()) throw std::runtime_error(outcome.err);
    const Json report = outcome.json();
    std::map<std::string, Json> results;
    for (const char* list : {"benchmarks", "not_passed"}) {
      for (const Json& result : report[list]) results[result.value("code", "")] = result;
    }
    return results;
  }

  static ::testing::AssertionResult ends_as(const Json& result, const std::string& status,
                                            const std::string& words = "") {
    const bool holds = result.is_object() && result["status"] == status &&
                       contains(result.value("message", ""), words) &&
                       result.contains("real_time") == (status == "passed");
    return ::testing::AssertionResult(holds) << result.dump().substr(0, 1500);
  }

  /// Whether any process runs a program from this test's own cache.
  [[nodiscard]] bool has_worker() const {
    std::error_code gone;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", gone)) {
      std::string program;
      std::getline(std::ifstream(entry.path() / "cmdline"), program, '\0');
      if (program.starts_with(cache().string())) return true;
    }
    return false;
  }

  [[nodiscard]] bool comes_to_have_worker(bool wanted) const {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (has_worker() != wanted && std::chrono::steady_clock::now() < deadline) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return has_worker() == wanted;
  }

  /// Shell commands after which bubblewrap fails.
  static constexpr const char* without_sandbox =
      "mkdir -p bin; printf '#!/bin/sh\\necho no namespaces; exit 1\\n' >bin/bwrap; chmod +x "
      "bin/bwrap; PATH=$PWD/bin:$PATH";

  [[nodiscard]] std::filesystem::path cache() const { return folder.path() / "cache"; }

  TempFolder folder;
  bool uses_gpu = false;
};

}  // namespace speedlab::testing
