// What a wrong answer shows: its grids, the prints by call, one call alone, and one CUDA thread.
#include "tests/cli/check_fixture.hpp"

namespace speedlab::testing {
namespace {

/// A tiled transpose. Line 7 fills the tile, line 8 is `wait`, and line 11 writes `value`.
std::string tiled_flip(const std::string& value, const std::string& wait = "__syncthreads();") {
  return fmt::format(R"(#include <cstdio>
__global__ void flip(const float* in, float* out, int rows, int columns) {{
  __shared__ float tile[16][17];
  const int tx = threadIdx.x, ty = threadIdx.y;
  int x = blockIdx.x * 16 + tx, y = blockIdx.y * 16 + ty;
  if (x == 0 && y == 0) printf("%d by %d\n", rows, columns);
  if (x < columns && y < rows) tile[ty][tx] = in[y * columns + x];
  {}
  x = blockIdx.y * 16 + tx;
  y = blockIdx.x * 16 + ty;
  if (x < rows && y < columns) out[y * rows + x] = {};
}}
void solve(const float* in, float* out, int rows, int columns) {{
  flip<<<dim3((columns + 15) / 16, (rows + 15) / 16), dim3(16, 16)>>>(in, out, rows, columns);
}}
)",
                     wait, value);
}

Json grid_in(const Json& call, const std::string& array, const std::string& holds) {
  for (const Json& grid : call.at("grids")) {
    if (grid["array"] == array && grid["holds"] == holds) return grid;
  }
  throw std::runtime_error("There is no such grid in " + call.dump());
}

class FailingCall : public WithChecker {
 protected:
  [[nodiscard]] Checked check_flip(const std::string& code, const std::string& flags = "") const {
    folder.write("flip.cu", code);
    return check("transpose flip.cu --size 40 " + flags, uses_gpu ? "" : "export CUDACXX=none");
  }

  static void expect_unflipped_square(const Json& call) {
    EXPECT_EQ(call["label"], "size 2");
    const Json in = grid_in(call, "in", "input")["cells"];
    const Json got = grid_in(call, "out", "got");
    EXPECT_EQ(got["cells"], in);
    EXPECT_EQ(got["wrong"], Json::parse("[[0, 1], [1, 0]]"));
    EXPECT_EQ(grid_in(call, "out", "wanted")["cells"][0][1], in[1][0]);
  }

  static void expect_trail_of_wrong_cell(const Json& check) {
    EXPECT_EQ(check["thread"]["name"], "thread (1, 0) of block 0");
    std::vector<std::string> steps;
    for (const Json& step : check["thread"]["steps"]) {
      steps.push_back(fmt::format("{} {} {}", step["line"].get<int>(),
                                  step["act"].get<std::string>(), step.value("cell", "")));
      if (!step.contains("value")) continue;
      const std::string read = grid_in(check["call"], "in", "input")["cells"][0][1];
      EXPECT_NEAR(std::stod(step["value"].get<std::string>()), std::stod(read), 1e-3);
    }
    EXPECT_EQ(steps,
              (std::vector<std::string>{"7 read in[0][1]", "7 write tile[0][1]", "8 barrier ",
                                        "11 read tile[0][1]", "11 write out[0][1]"}));
  }
};

TEST_F(FailingCall, AKernelShowsItsSmallestInputAndTheThreadOfTheWrongCell) {
  const Checked whole = check_flip(tiled_flip("tile[ty][tx]"));
  expect_unflipped_square(whole.json["failing_call"]);
  EXPECT_EQ(whole.json["output_calls"][1],
            Json::parse(R"({"label": "size 2", "lines": 1, "failed": true})"));

  const Checked followed = check_flip(tiled_flip("tile[ty][tx]"), "--follow wrong");
  EXPECT_EQ(followed.json["status"], "wrong");
  EXPECT_EQ(followed.json["output"], "2 by 2\n");
  expect_trail_of_wrong_cell(followed.json);
}

TEST_F(FailingCall, OneRightCallGivesNoVerdictAndAnyThreadCanBeFollowed) {
  const std::string right = tiled_flip("tile[tx][ty]");
  const Checked one = check_flip(right, "--only 20x40 --follow 2,1:3,5");
  EXPECT_EQ(one.status, 2);
  EXPECT_EQ(one.json["status"], "skipped");
  EXPECT_EQ(one.json["output"], "20 by 40\n");
  EXPECT_EQ(one.json["call"]["label"], "size 40 (rows = 20, columns = 40)");
  EXPECT_EQ(grid_in(one.json["call"], "out", "got")["columns"], 20);
  const Json written = one.json["thread"]["steps"].back();
  EXPECT_EQ(written["cell"], "out[37][19]");
  EXPECT_EQ(written["index"], 37 * 20 + 19);

  const Json absent = check_flip(right, "--only 2 --follow 1:0").json["thread"];
  EXPECT_TRUE(absent["steps"].empty());
  EXPECT_TRUE(contains(absent["remark"], "a grid of 1, and blocks of 16×16"));
}

TEST_F(FailingCall, ARaceNamesATilesCellByItsIndices) {
  const Json race = check_flip(tiled_flip("tile[tx][ty]", ""), "--only 3").json["findings"][0];
  EXPECT_EQ(race["collision"]["cell"], "tile[1][0]");
  EXPECT_TRUE(contains(race["message"], "reads tile[1][0], which thread (0, 1) of block 0 writes"));
  EXPECT_EQ(race["collision"]["block_size"], Json::parse("[16, 16]"));
}

TEST_F(FailingCall, ALongTrailKeepsItsEndAndAnAtomicHasBothValues) {
  folder.write("sum.cu", R"(__global__ void add(const int* values, long long n, long long* sum) {
  for (long long i = 0; i < n; ++i) atomicAdd((unsigned long long*)sum, 1LL * values[i]);
}
void solve(const int* values, long long n, long long* sum) { add<<<1, 1>>>(values, n, sum); }
)");
  const Json json = check("array-sum sum.cu --only 300 --follow 0:0", "export CUDACXX=none").json;
  const Json& steps = json["thread"]["steps"];
  ASSERT_EQ(steps.size(), 500U);
  EXPECT_EQ(json["thread"]["left_out"], Json::parse(R"({"steps": 100, "after": 400})"));
  EXPECT_EQ(steps[498]["cell"], "values[299]");
  EXPECT_EQ(steps[1]["before"], "0");
  EXPECT_EQ(steps[1]["value"], steps[0]["value"]);
  EXPECT_EQ(steps[499]["value"], grid_in(json["call"], "sum", "wanted")["cells"][0][0]);
}

TEST_F(FailingCall, ALargeCallShowsAWindowAndTellsUnsetCellsApart) {
  folder.write("holes.cpp", sum_code("#include <cstdio>",
                                     R"(for (int k = 0; k < 200; ++k) printf("n is %d\n", n);)",
                                     "if (n != 50 || i != 1020) c[i] = a[i] + b[i] + "
                                     "(n == 50 && i == 1071);"));
  ASSERT_EQ(
      cli("run matrix-add --code holes.cpp --level code --size 50 --json out.json", shared_cache())
          .status,
      1);
  const Json result = cli("show out.json --json -").json()["not_passed"][0];
  const Json& call = result.at("failing_call");
  EXPECT_EQ(call["tally"], "2 of the 2,500 cells of c are wrong. It never set 1 of them.");
  const Json got = grid_in(call, "c", "got");
  EXPECT_EQ(got["row"], 17);
  EXPECT_EQ(got["column"], 17);
  EXPECT_EQ(got["unset"], Json::parse("[[3, 3]]"));
  EXPECT_EQ(got["wrong"], Json::parse("[[4, 4]]"));
  EXPECT_EQ(grid_in(call, "a", "input")["row"], 17);
  EXPECT_GT(result["output_calls_left_out"], 30);

  const std::string text = cli("show out.json").out;
  EXPECT_TRUE(contains(text, "  size 50, where it failed\n  | n is 50\n"));
  EXPECT_TRUE(contains(text, "c, got (part of 50 × 50)"));
}

TEST_F(FailingCall, ALabsCallCanBeMadeAloneAndBadChoicesAreRefused) {
  folder.write("lab/lab.json", R"({"speedlab_lab": 1, "title": "Halve", "size": 100, "parameters": [
    {"name": "y", "type": "double", "role": "inout", "length": "n"},
    {"name": "n", "type": "int", "value": "n"}], "tolerance": 1e-12})");
  folder.write("lab/reference.cpp",
               "void solve(double* y, int n) { for (int i = 0; i < n; ++i) y[i] /= 2; }");
  folder.write("near.cpp",
               "void solve(double* y, int n) { for (int i = 0; i < n; ++i) y[i] /= "
               "i == 9 ? 2.000001 : 2; }");
  const Checked wrong = check("--lab lab near.cpp --only wrong");
  EXPECT_EQ(wrong.status, 1);
  EXPECT_EQ(wrong.json["call"]["only"], "10");
  const Json got = grid_in(wrong.json["call"], "y", "got");
  EXPECT_EQ(got["wrong"], Json::parse("[[1, 1]]"));
  EXPECT_NE(got["cells"][1][1], grid_in(wrong.json["call"], "y", "wanted")["cells"][1][1]);
  EXPECT_EQ(check("--lab lab near.cpp --only 9").json["status"], "skipped");

  for (const auto& [flags, words] : {std::pair("--only 2x3", "is one number"),
                                     {"--only 2,3", "is no size"},
                                     {"--only 3 --follow 0:0", "a CUDA file"},
                                     {"--follow 7", "names no thread"}}) {
    const Outcome refused = cli(std::string("check --lab lab near.cpp ") + flags, shared_cache());
    EXPECT_EQ(refused.status, 2);
    EXPECT_TRUE(contains(refused.err, words));
  }
}

class FailingCallOnGpu : public FailingCall {
 protected:
  void SetUp() override { use_gpu_or_skip(); }
};

TEST_F(FailingCallOnGpu, ShowsTheSameGridsPrintsAndThread) {
  const Checked whole = check_flip(tiled_flip("tile[ty][tx]"));
  expect_unflipped_square(whole.json["failing_call"]);
  EXPECT_EQ(whole.json["output"], "1 by 1\n2 by 2\n");
  EXPECT_EQ(whole.json["output_calls"][1]["failed"], true);
  expect_trail_of_wrong_cell(check_flip(tiled_flip("tile[ty][tx]"), "--follow wrong").json);

  const Checked right = check_flip(tiled_flip("tile[tx][ty]"), "--only 2x3");
  EXPECT_EQ(right.json["status"], "skipped");
  EXPECT_EQ(right.json["output"], "2 by 3\n");
}

}  // namespace
}  // namespace speedlab::testing
