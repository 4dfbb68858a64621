// One mixed class gets the same statuses from Run, Check and Mark, with a GPU and without.

#include <sstream>

#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

struct Pupil {
  std::string file;
  std::string status;  ///< With a GPU.
  std::string code;
};

std::string summing(const std::string& before, const std::string& body, const char* more = "") {
  return fmt::format(
      "{}\nvoid solve(const int* values, long long n, long long* sum{}) {{\n{}\n}}\n", before, more,
      body);
}

/// Each block of 64 threads adds up its values in a tree, of which `step` is one level.
std::string tree_sum(const std::string& opening, const std::string& step,
                     const std::string& before = "") {
  return summing(fmt::format(R"({}
__global__ void add(const int* values, long long n, unsigned long long* sum) {{
  __shared__ long long parts[64];
  const int own = threadIdx.x;
  const long long item = 64LL * blockIdx.x + own;
  parts[own] = item < n ? values[item] : 0;
  __syncthreads();
  {}
  for (int half = 32; half > 0; half /= 2) {{ {} }}
  if (own != 0) return;
  atomicAdd(sum, parts[0]);
}})",
                             before, opening, step),
                 "add<<<(n + 63) / 64, 64>>>(values, n, (unsigned long long*)sum);");
}

std::vector<Pupil> mixed_class() {
  const std::string loop = "for (long i = 0; i < n; ++i) ";
  const std::string team = "long long all = 0;\n#pragma omp parallel\n#pragma omp single\n";
  const std::string level = "if (own < half) parts[own] += parts[own + half]; __syncthreads();";
  const std::string in_threads = R"(std::vector<std::thread> team;
for (int t = 0; t < threads; ++t) team.emplace_back([=] {{
  long long own = 0;
  for (long i = t; i < n; i += threads) own += values[i];
  {}
}});
for (auto& one : team) one.join();)";
  const auto threaded = [&](const char* adding) {
    return summing("#include <mutex>\n#include <thread>\n#include <vector>\nstd::mutex guard;",
                   fmt::format(fmt::runtime(in_threads), adding), ", int threads");
  };
  return {
      {"plain.cpp", "passed", summing("", loop + "*sum += values[i];")},
      {"short.cpp", "wrong", summing("", loop + "*sum += i > 0 ? values[i] : 0;")},
      {"typo.cpp", "failed", summing("#include <cstdio>", "printf(\"error: %d\", n); *sum = all;")},
      {"crash.cpp", "failed", summing("int* volatile nowhere;", "*nowhere = 1;")},
      {"peeks.cpp", "wrong",
       summing("volatile int seen;", loop + "seen = values[i + 1], *sum += values[i];")},
      {"shared.cpp", "wrong",
       summing("", "long long all = 0, item;\n#pragma omp parallel for reduction(+ : all)\n" +
                       loop + "item = values[i], all += item;\n*sum = all;")},
      {"taskloop.cpp", "passed",
       summing("", team + "#pragma omp taskloop reduction(+ : all) grainsize(5)\n" + loop +
                       "all += values[i];\n*sum = all;")},
      {"taskgroup.cpp", "passed",
       summing(
           "",
           team + "#pragma omp taskgroup task_reduction(+ : all)\n"
                  "for (int part = 0; part < 9; ++part) {\n#pragma omp task in_reduction(+ : all)\n"
                  "for (long i = part; i < n; i += 9) all += values[i];\n}\n*sum = all;")},
      {"flag.cpp", "passed", summing("", R"(long long all = 0;
int is_ready = 0;
#pragma omp parallel sections num_threads(2)
{
#pragma omp section
{
for (long i = 0; i < n; ++i) all += values[i];
#pragma omp flush
#pragma omp atomic write
is_ready = 1;
}
#pragma omp section
{
for (int seen = 0; seen == 0;) {
#pragma omp atomic read
seen = is_ready;
}
#pragma omp flush
*sum = all;
}
})")},
      {"locked.cpp", "passed", threaded("std::lock_guard<std::mutex> lock(guard); *sum += own;")},
      {"unlocked.cpp", "wrong", threaded("*sum += own;")},
      {"tree.cu", "passed", tree_sum("", level)},
      {"returns.cu", "passed", tree_sum("if (own >= 32) return;", level)},
      {"divergent.cu", "wrong",
       tree_sum("", "if (own < half) { parts[own] += parts[own + half]; __syncthreads(); }")},
      {"strays.cu", "wrong",
       tree_sum("if (values[item + (1L << 40)] == 12345) atomicAdd(sum, 1);", level)},
      {"nvcc.cu", "failed", tree_sum("parts[own] += none();", level, "int none() { return 0; }")}};
}

class OneVerdict : public WithChecker {
 protected:
  void expect_the_same_statuses() {
    const std::string plan = "array-sum --size 3000 --threads 2 ";
    std::vector<Pupil> pupils = mixed_class();
    if (!has_program("nvcc")) pupils.pop_back();
    for (const Pupil& pupil : pupils) folder.write("class/" + pupil.file, pupil.code);

    auto results = race(plan + "--runs 2 --level code --code class");
    const Outcome marked = cli("mark " + plan + "--runs 2 --no-sandbox class --csv -");
    for (const Pupil& pupil : pupils) {
      const bool is_emulated = !uses_gpu && pupil.file.ends_with(".cu");
      const std::string status = is_emulated && pupil.status == "passed" ? "checked" : pupil.status;
      EXPECT_TRUE(ends_as(results[pupil.file], status));
      EXPECT_FALSE(results[pupil.file].contains("unchecked")) << pupil.file;
      const Outcome checked = cli("check " + plan + "--json - class/" + pupil.file);
      EXPECT_EQ(checked.json()["status"], status) << checked.out;
      EXPECT_EQ(checked.status == 0, pupil.status == "passed") << pupil.file;
      const std::string row =
          fmt::format("\n{},{},", pupil.file.substr(0, pupil.file.find('.')), status);
      EXPECT_TRUE(contains(marked.out, row)) << marked.err;
    }
    EXPECT_EQ(results["locked.cpp"]["backend"], "threads");
  }
};

TEST_F(OneVerdict, WithoutAGpu) {
  if (!has_race_checker()) SKIP_OR_FAIL("The race checker is not installed.");
  expect_the_same_statuses();
}

TEST_F(OneVerdict, cuda_WithAGpu) {
  use_gpu_or_skip();
  if (IsSkipped()) return;
  if (!has_race_checker()) SKIP_OR_FAIL("The race checker is not installed.");
  expect_the_same_statuses();
}

}  // namespace
}  // namespace speedlab::testing
