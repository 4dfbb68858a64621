#pragma once

#include <unistd.h>

#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {

/// `body` is line 3, and `launch` line 7.
inline std::string kernel_program(const std::string& body,
                                  const std::string& launch = "k<<<2, 64>>>(d);") {
  return fmt::format(
      "#include <cstdio>\n__global__ void k(int* d) {{ int t = threadIdx.x;\n{}\n}}\n"
      "int main() {{ int* d;\ncudaMalloc(&d, 512); cudaMemset(d, 0, 512);\n{}\n}}\n",
      body, launch);
}

/// Runs `check`, with no GPU in sight.
class WithChecker : public WithCode {
 protected:
  struct Checked {
    int status;
    Json json;

    /// Whether a fault of this kind has this line as one of its two, and these words.
    [[nodiscard]] ::testing::AssertionResult finds(const std::string& kind, int line,
                                                   const std::string& words = "") const {
      return has("fault", kind, line, words, 1);
    }

    /// Likewise for a warning, in a file without faults.
    [[nodiscard]] ::testing::AssertionResult warns(const std::string& kind, int line,
                                                   const std::string& words = "") const {
      return has("warning", kind, line, words, 0);
    }

    [[nodiscard]] ::testing::AssertionResult has(const std::string& severity,
                                                 const std::string& kind, int line,
                                                 const std::string& words,
                                                 int wanted_status) const {
      for (const Json& finding : json["findings"]) {
        if (finding["severity"] == severity && finding["kind"] == kind &&
            (finding["line"] == line || finding["other_line"] == line) &&
            contains(finding["message"].get<std::string>(), words)) {
          return ::testing::AssertionResult(status == wanted_status) << "The status is " << status;
        }
      }
      return ::testing::AssertionFailure() << json.dump().substr(0, 2000);
    }

    [[nodiscard]] ::testing::AssertionResult is_clean() const {
      return ::testing::AssertionResult(status == 0 && json["findings"].empty())
             << json.dump().substr(0, 2000);
    }
  };

  /// Each test is a process of its own, and they share the compiled emulator.
  static Circumstances shared_cache(const std::string& setup = "") {
    Circumstances circumstances;
    circumstances.setup =
        fmt::format("export XDG_CACHE_HOME='{}/speedlab-check-tests-{}'\n{}",
                    std::filesystem::temp_directory_path().string(), getuid(), setup);
    return circumstances;
  }

  [[nodiscard]] Checked check(const std::string& arguments, const std::string& setup = "") const {
    const Outcome outcome = cli("check " + arguments + " --json -", shared_cache(setup));
    if (outcome.out.empty()) throw std::runtime_error(outcome.err);
    return {outcome.status, outcome.json()};
  }

  /// Without nvcc, which would only take time.
  [[nodiscard]] Checked check_program(const std::string& code,
                                      const std::string& flags = "") const {
    folder.write("program.cu", code);
    return check("program.cu " + flags, "export CUDACXX=none");
  }
};

}  // namespace speedlab::testing
