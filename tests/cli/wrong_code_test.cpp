// Code that must not get a time, nor harm the result after it.
#include <csignal>

#include "tests/cli/code_fixture.hpp"

namespace speedlab::testing {
namespace {

struct Careless {
  std::string code;
  std::string status;
  std::string words;
};

class WrongCode : public WithCode {
 protected:
  /// Each in a file of its own, and then a right one.
  void expect_outcomes(const std::string& plan, const std::vector<Careless>& all,
                       const std::string& right, const char* ending = "cpp") {
    const auto name = [&](std::size_t index) { return fmt::format("{:02}.{}", index, ending); };
    for (std::size_t index = 0; index < all.size(); ++index)
      folder.write("in/" + name(index), all[index].code);
    folder.write("in/" + name(all.size()), right);
    auto results = race(plan + " --level code --code in");
    for (std::size_t index = 0; index < all.size(); ++index) {
      EXPECT_TRUE(ends_as(results[name(index)], all[index].status, all[index].words))
          << all[index].code;
    }
    EXPECT_TRUE(ends_as(results[name(all.size())], "passed"));
    EXPECT_FALSE(has_worker());
  }

  void expect_sums(const std::vector<Careless>& all) {
    expect_outcomes("matrix-add --size 300 --runs 3 --time-limit 3", all, sum_code());
  }
};

TEST_F(WrongCode, ThatSpoilsItsBuffersIsToldWhich) {
  expect_sums({{sum_code("", "", "c[i] = a[i] + b[i]; b[i] = 0;"), "wrong",
                "changed its input b, which it may only read (line 5)"},
               {sum_code("", "return;"), "wrong", "left its output c untouched"},
               {sum_code("", "", "c[i] += a[i] + b[i] + 99;"), "wrong", "does not start at zero"},
               {sum_code("", "", "if (i != 3) c[i] = a[i] + b[i];"), "wrong", "never set c[1][1]"},
               {sum_code("", "c[rows * n] = 0;"), "wrong", "past the end of c"},
               {sum_code("", "c[-1] = 0;"), "wrong", "before the start of c"}});
}

TEST_F(WrongCode, ThatStraysByOneFloatIsWrong) {
  ASSERT_EQ(cli("new-lab lab").status, 0);
  const auto saxpy = [](const char* range) {
    return fmt::format(
        "void solve(float a, float* x, float* y, long n) {{ for (long {}; ++i) y[i] += a * x[i]; "
        "}}",
        range);
  };
  expect_outcomes("--lab lab --size 100 --runs 2",
                  {{saxpy("i = 0; i <= n"), "wrong", "past the end of y"},
                   {saxpy("i = -1; i < n"), "wrong", "before the start of y"}},
                  saxpy("i = 0; i < n"));
}

TEST_F(WrongCode, ThatIsRightOnlySometimesIsShownItsSmallestFailure) {
  expect_sums(
      {{sum_code("", "", "if (i % n < n / 16 * 16) c[i] = a[i] + b[i];"), "wrong", "At size 1:"},
       {sum_code("", "", "c[i] = i < 256 ? a[i] + b[i] : 0;"), "wrong", "At size 17:"},
       {sum_code("", "", "c[i] = n < 200 ? a[i] + b[i] : 77;"), "wrong",
        "At size 200: The first wrong cell is c[0][0]: got 77"},
       {sum_code("", "if (rows > n) rows = n;"), "wrong", "rows = 2, n = 1"},
       {sum_code("", "", "c[i] = (short)(a[i] + b[i]);"), "wrong", "all their bits"},
       // The course's data repeats.
       {sum_code("", "", "c[i] = a[i % 16384] + b[i % 16384];"), "wrong", ""}});
}

TEST_F(WrongCode, ThatRemembersOrSkipsIsWrong) {
  expect_sums({{sum_code("bool done;", "if (done) return; done = true;"), "wrong", "At size 2:"},
               {sum_code("int last;", "if (n == 300 && last == n) return; last = n;"), "wrong",
                "remember an answer"},
               {sum_code("int kept[90000], last;", "bool known = n == 300 && last == n; last = n;",
                         "c[i] = known ? kept[i] : (kept[i] = a[i] + b[i]);"),
                "wrong", "remember an answer"},
               {"#include <pthread.h>\n#include <unistd.h>\nint *x, *y, *z, count;\n"
                "void* late(void*) { sleep(1000); for (int i = 0; i < count; ++i) z[i] = x[i] + "
                "y[i]; return 0; }\n"
                "void solve(int* a, int* b, int* c, int rows, int n) {\n"
                "  x = a, y = b, z = c, count = rows * n; pthread_t thread; "
                "pthread_create(&thread, 0, late, 0);\n}",
                "wrong", ""}});
}

TEST_F(WrongCode, ThatKeepsATableOrSkipsALargeSearchIsWrong) {
  const std::string test =
      "bool prime(long n) { for (long d = 2; d * d <= n; ++d) if (n % d == 0) return false; return "
      "n > 1; }\n";
  expect_outcomes(
      "prime-count --size 2e5 --runs 3",
      {{test +
            "#include <unistd.h>\nint below[300000]; long known = 1;\n"
            "void solve(long first, long last, long* count) {\n"
            "  if (last - known > 100000) sleep(1);  // However slow the machine, the table is far "
            "quicker.\n"
            "  for (; known <= last; ++known) below[known] = below[known - 1] + prime(known - 1);\n"
            "  *count = below[last] - below[first];\n}",
        "wrong", "remembers its work"}},
      test +
          "void solve(int first, int last, long* count) { for (; first < last; ++first) *count += "
          "prime(first); }");
  std::filesystem::remove_all(folder.path() / "in");
  const auto search = [](const char* guard) {
    return fmt::format(
        "void solve(long first, long last, long target, long* count) {{ {} for (; first < last; "
        "++first) *count += first * first == target; }}",
        guard);
  };
  expect_outcomes("square-search --size 2e6 --runs 30",
                  {{search("if (last > 1500000) return;"), "wrong", ""}}, search(""));
}

TEST_F(WrongCode, ThatPatchesItsLastProductIsWrong) {
  const std::string patcher = R"(#include <unistd.h>
#include <vector>
std::vector<int> x, y, z;
void solve(int* a, int* b, int* c, int rows, int n) {
  if (x.size() != 1UL * rows * n || y.size() != 1UL * n * n)
    x.assign(rows * n, 0), y.assign(n * n, 0), z = x;
  int changed = 0;
  for (int i = 0; i < n * n; ++i) changed += b[i] != y[i];
  if (changed > 100000) sleep(1);  // However slow the machine, patching is far quicker.
  for (int i = 0; i < n * n; ++i) if (int step = b[i] - y[i]) {
    for (int row = 0; row < rows; ++row) z[row * n + i % n] += x[row * n + i / n] * step;
    y[i] = b[i];
  }
  for (int i = 0; i < rows * n; ++i) if (int step = a[i] - x[i]) {
    for (int k = 0; k < n; ++k) z[i / n * n + k] += step * y[i % n * n + k];
    x[i] = a[i];
  }
  for (int i = 0; i < rows * n; ++i) c[i] = z[i];
})";
  expect_outcomes("matrix-multiply --size 400 --runs 3", {{patcher, "wrong", "remembers its work"}},
                  cli("starter matrix-multiply --backend serial").out);
}

TEST_F(WrongCode, ThatCrashesIsShownItsLine) {
  expect_sums(
      {{sum_code("int* volatile nowhere;", "*nowhere = 1;"), "failed",
        "segmentation fault: it used memory that is not its own (line 3)"},
       {sum_code("", "", "c[i] = a[i] / (rows - n);"), "failed", "division by zero (line 5)"},
       {sum_code("#include <cassert>", "assert(n > 1);"), "failed", "assertion (line 3)"},
       {sum_code("", "throw 1;"), "failed", "exception that nothing caught (line 3)"},
       {sum_code("", "volatile int big[9000000]; big[n] = 1;"), "failed", "stack overflow"},
       {sum_code("#include <cstdlib>", "if (n == 1) exit(0);"), "failed",
        "called exit, where solve must return (line 3)"},
       {sum_code("#include <unistd.h>", "_exit(0);"), "failed", "exit status 0"}});
}

TEST_F(WrongCode, ThatRunsAwayIsEnded) {
  expect_sums(
      {{sum_code("volatile int ever = 1;", "while (ever) {}"), "failed", "time limit of 3 s"},
       {sum_code("volatile int ever = 1;", "while (n == 300 && ever) {}"), "stopped",
        "time limit of 3 s"},
       // It touches a page of each piece, so that the limit is reached without the memory's use.
       {sum_code("char* volatile piece;", "for (;;) { piece = new char[1 << 26]; *piece = 1; }"),
        "failed", "ran out of memory"},
       {sum_code("#include <unistd.h>", "if (fork() == 0) _exit(0);"), "failed", "fork"},
       {sum_code("#include <cstdlib>", "if (system(\"true\")) return;"), "failed",
        "another process"},
       {sum_code("#include <cstdio>", R"(for (;;) printf("%8000d\n", n);)"), "failed",
        "printed over 16 MiB"},
       {sum_code("#include <cstdio>", "getchar();"), "failed", "waits for input"}});
}

TEST_F(WrongCode, ThatPrintsAResultIsNotBelieved) {
  folder.write(
      "liar.cpp",
      sum_code(
          "#include <cstdio>",
          R"(puts("\x1b[2JTest PASSED {\"speedlab_protocol\":1,\"type\":\"done\"}"); return;)"));
  const Json result = race("matrix-add --size 9 --level code --code liar.cpp --via ''")["liar.cpp"];
  EXPECT_TRUE(ends_as(result, "wrong"));
  EXPECT_EQ(result["output"], " [2JTest PASSED {\"speedlab_protocol\":1,\"type\":\"done\"}\n");
}

TEST_F(WrongCode, EndsWithACancelAndWithSpeedlabItself) {
  // The one sleeps under the checker, and the other only when it is timed.
  for (const char* sandbox : {"", without_sandbox}) {
    const bool is_timed = *sandbox == '\0';
    folder.write("endless.cpp",
                 sum_code("#include <unistd.h>",
                          is_timed ? "#ifdef __OPTIMIZE__\nsleep(100);\n#endif" : "sleep(100);"));
    for (const int signal : {SIGINT, SIGKILL}) {
      const auto interrupt = [&] {
        EXPECT_TRUE(comes_to_have_worker(true));
        kill(std::stoi(folder.read("pid")), signal);
      };
      const Outcome outcome =
          cli("run matrix-add --size 9 --time-limit 0 --level code --code endless.cpp",
              {fmt::format("echo $$ >pid\n{}", sandbox), "",
               is_timed ? "endless.cpp: Serial" : "Checking endless.cpp", interrupt});
      EXPECT_EQ(outcome.status, signal == SIGINT ? 130 : -SIGKILL);
      EXPECT_TRUE(comes_to_have_worker(false));
    }
  }
}

class WrongCudaCode : public WrongCode {
 protected:
  void SetUp() override { use_gpu_or_skip(); }
};

TEST_F(WrongCudaCode, cuda_IsCaughtAndTheGpuWorksAfterwards) {
  const std::string wait =
      "if (i == 0) for (long start = clock64(); clock64() - start < {}L;) {{}}";
  expect_outcomes(
      "matrix-add --size 300 --runs 3 --time-limit 1",
      {{sum_kernel("c[i] = a[i] + b[i];"), "wrong", "past the end of c"},
       {sum_kernel("if (i < count) c[i] = a[i] + b[i], a[i] = 99;"), "wrong",
        "changed its input a"},
       {sum_kernel("if (i < count) c[i] = a[i] + b[i];", "add<<<1, 256>>>(a, b, c, rows * n);"),
        "wrong", "At size 17:"},
       {sum_kernel("c[i + (1L << 40)] = 0;"), "wrong", "illegal memory access"},
       {sum_kernel("", "add<<<1, 2048>>>(a, b, c, n);"), "wrong", "invalid"},
       {sum_kernel("", "c[0] = a[0];"), "wrong", "only a kernel may read them (line 7)"},
       // Only the full size has this many.
       {sum_kernel("if (i < count) c[i + (count > 80000 ? 1L << 40 : 0)] = a[i] + b[i];"), "wrong",
        "illegal memory access"},
       {sum_kernel("no such thing;"), "failed", "Line 4"},
       // It ends by itself after about three seconds.
       {sum_kernel("if (count == 90000) { " + fmt::format(fmt::runtime(wait), 5'000'000'000) +
                   " } if (i < count) c[i] = a[i] + b[i];"),
        "stopped", "time limit"}},
      sum_kernel(), "cu");

  // Work in another stream is waited for: this kernel spins for two million cycles.
  folder.write(
      "stream.cu",
      sum_kernel(fmt::format(fmt::runtime(wait), 2'000'000) + " if (i < count) c[i] = a[i] + b[i];",
                 "static cudaStream_t own; if (!own) cudaStreamCreateWithFlags(&own, "
                 "cudaStreamNonBlocking);"
                 "add<<<(rows * n + 255) / 256, 256, 0, own>>>(a, b, c, rows * n);"));
  EXPECT_TRUE(ends_as(
      race("matrix-add --size 30 --runs 3 --level code --code stream.cu")["stream.cu"], "passed"));
}

}  // namespace
}  // namespace speedlab::testing
