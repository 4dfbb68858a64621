#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

using CliCheck = WithChecker;

/// `cell` is line 3.
std::string cuda_sum(const std::string& cell) {
  return fmt::format(
      "__global__ void add(const int* a, const int* b, int* c, int all) {{\n"
      "int i = blockIdx.x * blockDim.x + threadIdx.x;\n{}\n}}\n"
      "void solve(const int* a, const int* b, int* c, int rows, int n) {{\n"
      "add<<<(rows * n + 63) / 64, 64>>>(a, b, c, rows * n);\n}}\n",
      cell);
}

constexpr const char* right_cell = "if (i < all) c[i] = a[i] + b[i];";

TEST_F(CliCheck, WritesItsJsonAndNamesBothThreads) {
  folder.write("my race é.cu", kernel_program("d[0] += t;"));
  const Outcome outcome = cli("check 'my race é.cu' --json found.json", shared_cache());
  EXPECT_EQ(outcome.status, 1);
  EXPECT_TRUE(contains(outcome.out,
                       "my race é.cu:3: race: Thread 1 of block 0 writes d[0], which thread 31"));
  const Json json = Json::parse(folder.read("found.json"));
  EXPECT_EQ(json["speedlab_check"], 1);
  ASSERT_EQ(json["findings"].size(), 1);
  EXPECT_EQ(json["findings"][0]["file"], "my race é.cu");
  EXPECT_EQ(json["findings"][0]["other_line"], 3);
  EXPECT_EQ(json["lines"],
            Json::parse(R"([{"file": "my race é.cu", "line": 3, "sectors": 1, "bank_ways": 0}])"));
  EXPECT_EQ(cli("check 'my race é.cu' --json 'my race é.cu'").status, 2);
}

TEST_F(CliCheck, AdvisesPaddingOnlyWhereTheThreadsFollowAPattern) {
  const auto text_with = [&](const std::string& index) {
    folder.write("banks.cu", kernel_program("__shared__ int s[1024]; s[" + index + "] = t;"));
    return cli("check banks.cu", shared_cache()).out;
  };
  const std::string regular = text_with("t % 32 * 32 + t / 32");
  EXPECT_TRUE(contains(regular, "Pad each row"));
  EXPECT_TRUE(contains(regular, "No finding, and 1 slow access."));
  EXPECT_TRUE(contains(text_with("t * t % 29 * 32 + t % 4"), "follow no pattern"));
  EXPECT_TRUE(contains(text_with("t / 16 * 17 + t % 16"), "Make the block and the tile 32 wide"));
}

TEST_F(CliCheck, KeepsTheFieldsOfItsFirstFormat) {
  const Json sample = Json::parse(std::ifstream(SPEEDLAB_SAMPLES "/check-1.json"));
  const Json now = check_program(kernel_program("d[0] += t;")).json.flatten();
  const Json released = sample.flatten();
  for (const auto& [place, value] : released.items()) {
    ASSERT_TRUE(now.contains(place)) << place;
    if (!value.is_string()) {
      EXPECT_EQ(now[place], value) << place;
    }
  }
}

TEST_F(CliCheck, TakesLaunchesAsEditorsAndStudentsWriteThem) {
  EXPECT_TRUE(
      check_program(
          "\xEF\xBB\xBF#include \"cuda_runtime.h\"\r\n#include <device_launch_parameters.h>\r\n"
          "#include <iostream>\r\nusing namespace std;\r\n"
          "template <class T> struct Pair { T a, b; };\r\n"
          "template <class T, int N> __global__ void k(T* d, int* none) {\r\n"
          "  extern __shared__ __align__(8) unsigned char raw[];\r\n"
          "  __shared__ float x[N], y[2][N];\r\n"
          "  T* s = (T*)raw; int t = threadIdx.x; x[t] = y[1][t] = 1;\r\n"
          "  s[t] = T{min(t, 3), 2}; d[t] = s[t]; }\r\n"
          "int main() { Pair<int>* d; cudaMalloc((void**)&d, 256); // k<<<1, 1>>>(d)\r\n"
          "  if (d) k<Pair<int>, (64 > 1) * 32> << <1, 32,\r\n 32 * sizeof(Pair<int>) >> > (d, "
          "NULL);\r\n"
          "  cout << \"asm <<<\" << endl; }\r\n")
          .is_clean());
}

TEST_F(CliCheck, FindsFaultsThatTheProofProgramsLack) {
  EXPECT_TRUE(check_program(kernel_program("if (t <= 40) __syncthreads(); if (t > 0) return;"))
                  .finds("barrier", 3, "41 of 64"));
  EXPECT_TRUE(check_program(kernel_program("if (t < 9) __syncthreads(); else __syncthreads();"))
                  .finds("barrier", 3));
  EXPECT_TRUE(check_program(kernel_program("if (t < 9) __syncwarp(); __syncthreads();"))
                  .finds("barrier", 3, "mask"));
  EXPECT_TRUE(check_program(kernel_program("__shared__ int s[4][32]; s[0][t] = 1;"))
                  .finds("bounds", 3, "index 32"));
  EXPECT_TRUE(
      check_program(kernel_program("d[t] = t + 2 + blockIdx.x;")).finds("race", 3, "block 1"));
  EXPECT_TRUE(check_program(kernel_program("d[t] = 1;", "k<<<1, 1>>>(0 ? d : nullptr);"))
                  .finds("pointer", 3, "null"));
  EXPECT_TRUE(check_program(kernel_program("", "k<<<0, 32>>>(d);")).finds("launch", 7, "no block"));
  EXPECT_TRUE(
      check_program(kernel_program("", "k<<<1, 32, 1 << 16>>>(d);")).finds("launch", 7, "65,536"));
  EXPECT_TRUE(check_program(
                  kernel_program("", "int h[200]; cudaMemcpy(h, d, 800, cudaMemcpyDeviceToHost);"))
                  .finds("bounds", 7));
  EXPECT_TRUE(check_program(kernel_program("", "k<<<1, 1>>>(d); cudaFree(d); cudaFree(d);"))
                  .warns("pointer", 7, "second time"));
  EXPECT_TRUE(check_program("#include <cassert>\n" + kernel_program("assert(t < 50);"))
                  .finds("crash", 4, "assertion"));
  EXPECT_TRUE(
      check_program(kernel_program("", "k<<<1, 1>>>(d); return 3;")).finds("wrong", 5, "status 3"));
}

TEST_F(CliCheck, OnlyWarnsOfThreadsThatReturnBeforeABarrier) {
  for (const char* body :
       {"if (t > 40) return; __syncthreads();",
        "for (int i = 0; i < 2; ++i) { __syncthreads(); if (t > 40) return; }"}) {
    const Checked checked = check_program(kernel_program(body));
    EXPECT_EQ(checked.status, 0);
    ASSERT_EQ(checked.json["findings"].size(), 1U) << body;
    EXPECT_EQ(checked.json["findings"][0]["severity"], "warning");
    EXPECT_TRUE(contains(checked.json["findings"][0]["message"], "41 of 64"));
  }
}

TEST_F(CliCheck, FindsTheHostsMistakesAndNamesNoWrongArray) {
  EXPECT_TRUE(check_program(
                  kernel_program(
                      "", "void* h = malloc(128); cudaMemcpy(h, d, 512, cudaMemcpyDeviceToHost);"))
                  .finds("bounds", 7, "the host's array"));
  EXPECT_TRUE(
      check_program(
          kernel_program("d[200] = 1;",
                         "int *a, *b; cudaMalloc(&a, 900); cudaMalloc(&b, 8); k<<<1, 1>>>(b);"))
          .finds("bounds", 3, "an array from line 7"));
  const std::string by_reference =
      "__global__ void k(int a, int& c) {\nc = a; }\nint main() { int h; int* m; "
      "cudaMallocManaged(&m, 4); *m = 0; k<<<1, 1>>>(9, ";
  EXPECT_TRUE(check_program(by_reference + "h); }").finds("pointer", 2));
  EXPECT_TRUE(check_program(by_reference +
                            "*m); cudaDeviceSynchronize(); system(\"pause\"); return *m - 9; }")
                  .is_clean());
}

TEST_F(CliCheck, SeesALaunchThatOnlyTheFullSizeRulesOut) {
  folder.write(
      "rows.cu",
      "__global__ void add(int* a, int* b, int* c) { int i = blockIdx.x * blockDim.x + "
      "threadIdx.x; c[i] = a[i] + b[i]; }\n"
      "void solve(int* a, int* b, int* c, int rows, int n) { add<<<rows, n>>>(a, b, c); }");
  EXPECT_TRUE(check("matrix-add rows.cu").finds("launch", 2, "4096 threads"));
  EXPECT_TRUE(
      ends_as(race("matrix-add --size 1024 --level code --code rows.cu").at("rows.cu"), "checked"));
}

TEST_F(CliCheck, LetsThreadsWaitForEachOther) {
  EXPECT_TRUE(
      check_program(kernel_program("while (atomicCAS(d, 0, 1) != 0) {} __threadfence(); ++d[1]; "
                                   "__threadfence(); atomicExch(d, 0);"))
          .is_clean());
  EXPECT_TRUE(check_program(kernel_program("if (t == 63) atomicAdd(d + blockIdx.x, 1); "
                                           "while (atomicAdd(d + blockIdx.x, 0) == 0) {}"))
                  .is_clean());
}

TEST_F(CliCheck, RefusesByNameWhatItLacks) {
  for (const auto& [code, name] : std::map<std::string, std::string>{
           {"#include <cublas_v2.h>\nint main() { cublasHandle_t h; cublasCreate(&h); }", "cuBLAS"},
           {kernel_program(R"(asm("add.s32 %0, %0, 1;" : "+r"(t));)"), "inline PTX (line 3)"},
           {kernel_program("if (t == 99) k<<<1, 1>>>(d);"), "a launch from a kernel"},
           {kernel_program("cudaGetLastError();"), "runtime from a kernel"},
           {kernel_program("", "cudaSetDevice(1);"), "a second GPU"},
           {kernel_program("d[t] = u;"), "Line 3"},
           {kernel_program("", "k(d);"), "Line 7: that is a kernel"},
           {kernel_program("", "int n = 0; scanf(\"%d\", &n); k<<<1, n>>>(d);"), "standard input"},
           {kernel_program("", R"(if (!fopen("input.txt", "r")) return 1;)"), "input.txt"},
           {cuda_sum(right_cell), "no main"}}) {
    const Checked checked = check_program(code);
    EXPECT_EQ(checked.status, 2) << code;
    EXPECT_TRUE(contains(checked.json["reason"].get<std::string>(), name));
  }
}

TEST_F(CliCheck, StopsWhatSpinsOrIsTooLargeAndKeepsItsFindings) {
  const auto reason = [](const Checked& checked) {
    return checked.json["reason"].get<std::string>();
  };
  const Checked waiting = check_program(
      kernel_program("d[1] += t; while (atomicAdd(d, 0) == 0) {}"), "--time-limit 60");
  EXPECT_TRUE(waiting.finds("race", 3));
  EXPECT_TRUE(contains(reason(waiting), "spins at line 3"));
  const Checked endless =
      check_program(kernel_program("for (unsigned i = 5; i >= 0; --i) ++t;"), "--time-limit 1");
  EXPECT_EQ(endless.status, 2);
  EXPECT_TRUE(contains(reason(endless), "near line 3"));
  EXPECT_TRUE(contains(
      reason(check_program(kernel_program("", "k<<<1 << 30, 1024>>>(d);"), "--time-limit 0.5")),
      "at line 7 had run"));
  const Checked large = check_program(
      kernel_program("d[0] += t;", "k<<<1, 2>>>(d); for (;;) cudaMallocHost(&d, 1L << 36);"));
  EXPECT_TRUE(large.finds("race", 3));
  EXPECT_TRUE(contains(reason(large), "more memory than is free"));
  EXPECT_FALSE(has_worker());
}

TEST_F(CliCheck, NeedsNoToolkitWhateverTheHostCompiler) {
  folder.write("sum.cu",
               cuda_sum("__shared__ int s; s = a[0]; if (i < all) c[i] = a[i] + b[i] + s - a[0];"));
  EXPECT_TRUE(check("matrix-add sum.cu --size 40", "export PATH=/usr/bin:/bin CUDACXX=none CXX=g++")
                  .finds("race", 3));
}

TEST_F(CliCheck, UsesSanitizersForSerialCodeAndSaysSo) {
  folder.write("right.cpp", sum_code());
  const Checked right = check("matrix-add right.cpp");
  EXPECT_TRUE(right.is_clean());
  EXPECT_TRUE(contains(right.json["checks"].dump(), "AddressSanitizer"));
  folder.write("far.c", sum_code("", "", "c[i] = a[i] + b[i] + 0 * (c[i] = a[i + 1]);"));
  EXPECT_TRUE(check("matrix-add far.c").finds("bounds", 5, "reads"));
  folder.write("shift.cpp",
               "int main(int count, char**) {\nreturn 0 * (count << (39 + count));\n}");
  EXPECT_TRUE(check("shift.cpp").finds("undefined", 2, "shift"));
  folder.write("wrong.cpp", sum_code("", "", "c[i] = a[i];"));
  EXPECT_TRUE(check("matrix-add wrong.cpp").finds("wrong", 2, "size 1"));
}

TEST_F(CliCheck, FindsOpenMpRaces) {
  if (!has_race_checker()) SKIP_OR_FAIL("The race checker is not installed.");
  folder.write("right.cpp", sum_code("", "#pragma omp parallel for"));
  const Checked right = check("matrix-add right.cpp");
  EXPECT_TRUE(right.is_clean());
  folder.write("racy.cpp", sum_code("int both;", "#pragma omp parallel for",
                                    "both = a[i] + b[i]; c[i] = both;"));
  EXPECT_TRUE(check("matrix-add racy.cpp").finds("race", 5));

  // On one thread it is certain to give the right answers.
  folder.write("class/ada.cpp", folder.read("right.cpp"));
  folder.write("class/bo.cpp", folder.read("racy.cpp"));
  const Outcome marked =
      cli("mark matrix-add class --size 20 --runs 1 --threads 1 --no-sandbox", shared_cache());
  EXPECT_TRUE(contains(marked.out, "1 of 2 passed; 1 wrong."));
  EXPECT_TRUE(contains(folder.read("class-marks/gradebook.csv"), "right by luck. Line 5: Here"));
  EXPECT_TRUE(contains(cli("show class-marks/reports/bo.json").out, "Test FAILED"));
}

TEST_F(CliCheck, FindsARaceOfTwoThreadsThatSpinOrThatOnlyLargeSizesStart) {
  if (!has_race_checker()) SKIP_OR_FAIL("The race checker is not installed.");
  const auto sum = [&](const char* clause) {
    folder.write("sum.cpp", fmt::format(R"(void solve(const int* values, long n, long long* sum) {{
      #pragma omp parallel {}
      {{
        long long own = 0;
        #pragma omp for
        for (long i = 0; i < n; ++i) own += values[i];
        *sum += own;
      }}
    }})",
                                        clause));
    return check("array-sum sum.cpp", "export OMP_WAIT_POLICY=active");
  };
  EXPECT_TRUE(sum("num_threads(2)").finds("race", 7));
  EXPECT_TRUE(sum("if (n > 100000)").finds("race", 7));
}

TEST_F(CliCheck, RunWithoutAGpuChecksAndGivesNoTime) {
  folder.write("right.cu", cuda_sum(right_cell));
  folder.write("unguarded.cu", cuda_sum("c[i] = a[i] + b[i];"));
  const Outcome outcome =
      cli("run matrix-add --size 20 --runs 1 --backend cuda --code right.cu --json run.json",
          shared_cache());
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_TRUE(contains(cli("show run.json").out, "Checked"));
  const auto results = race("matrix-add --size 20 --runs 1 --code right.cu --code unguarded.cu");
  EXPECT_TRUE(ends_as(results.at("right.cu"), "checked"));
  EXPECT_TRUE(ends_as(results.at("unguarded.cu"), "wrong", "Line 3: Thread 1 of block 0"));
}

TEST_F(CliCheck, MarksCudaHomeworkOnALaptop) {
  folder.write("class/ada.cu", cuda_sum(right_cell));
  folder.write("class/bo.cu", cuda_sum("if (i < all) c[i] += a[i] + b[i];"));
  folder.write(
      "class/cy.cu",
      cuda_sum(R"(if (i < all) asm("add.s32 %0, %1, %2;" : "=r"(c[i]) : "r"(a[i]), "r"(b[i]));)"));
  const Outcome outcome =
      cli("mark matrix-add class --size 20 --runs 1 --no-sandbox", shared_cache());
  EXPECT_TRUE(
      contains(outcome.out, "1 right on the CPU and untimed (checked), 1 wrong, 1 unavailable"));
  EXPECT_TRUE(contains(folder.read("class-marks/gradebook.csv"), "ada,checked,"));
  EXPECT_TRUE(contains(folder.read("class-marks/feedback/bo.html"),
                       "▲ Thread 0 of block 0 reads *c, which nothing has set"));
}

}  // namespace
}  // namespace speedlab::testing
