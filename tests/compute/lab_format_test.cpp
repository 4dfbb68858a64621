#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <random>

#include "compute/analysis/points.hpp"
#include "compute/base/errors.hpp"
#include "compute/code/lab/lab_rules.hpp"
#include "compute/formats/lab_json.hpp"
#include "compute/formats/lab_types.hpp"

namespace speedlab::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* second_version_lab = R"({"speedlab_lab": 2, "title": "Rows",
 "sizes": {"rows": 20, "columns": 5, "n": 3}, "settings": {"omega": 1.5},
 "parameters": [
  {"name": "table", "type": "float", "role": "in", "length": "rows*columns"},
  {"name": "found", "type": "int", "role": "out", "length": "rows/2+n"},
  {"name": "omega", "type": "double", "value": "omega", "private": true}],
 "cases": [{"name": "wide", "set": {"rows": 3, "columns": "1e3", "threads": 2}, "points": 2},
           {"hidden": true, "speed": [{"speedup": 6, "points": 4}, {"speedup": 1.5, "points": 2}]}],
 "backends": ["openmp", "cuda"], "flags": "-march=native", "forbid": ["cblas_sgemm"], "late": 0.8})";

std::string refusal_of_lab(const char* pointer, const nlohmann::json& value) {
  nlohmann::json json = nlohmann::json::parse(second_version_lab);
  json[nlohmann::json::json_pointer(pointer)] = value;
  try {
    describe_lab({"lab", json.dump(), {}});
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

TEST(LabFormat, TheFirstSizeIsTheOneThatIsWrittenFirst) {
  const LabDescription lab = describe_lab({"lab", second_version_lab, {}});
  EXPECT_EQ(lab.workload.size.name, "rows");
  EXPECT_EQ(lab.workload.buffer_bytes(20), 4 * (100 + 13));
  EXPECT_EQ(lab.workload.buffer_bytes(21, {{"columns", "2"}}), 4 * (42 + 13));
  EXPECT_EQ(lab.cases.at(0).options.at("columns"), "1000");
  EXPECT_EQ(lab.cases.at(0).threads, 2);
  EXPECT_THAT(lab.cases.at(1).speed, ElementsAre(SpeedStep{1.5, 2}, SpeedStep{6, 4}));
  EXPECT_THAT(lab.workload.code_rules.backends, ElementsAre(Backend::openmp, Backend::cuda));
  EXPECT_THAT(lab.warnings, ElementsAre());
  EXPECT_EQ(describe_lab({"lab", without_hidden_cases(second_version_lab), {}}).cases.size(), 1);
}

TEST(LabFormat, AMistakeNamesItsField) {
  EXPECT_THAT(refusal_of_lab("/cases/0/set/colums", 3), HasSubstr("cases[0].set.colums"));
  EXPECT_THAT(refusal_of_lab("/cases/0/set/rows", 0), HasSubstr("cases[0].set.rows"));
  EXPECT_THAT(refusal_of_lab("/cases/1/speed/0/points", 1), HasSubstr("cases[1].speed"));
  EXPECT_THAT(refusal_of_lab("/parameters/0/length", "rows*"), HasSubstr("parameters[0].length"));
  EXPECT_THAT(refusal_of_lab("/parameters/0/private", true), HasSubstr("parameters[1]"));
  EXPECT_THAT(refusal_of_lab("/parameters/0/type", "Body"), HasSubstr("parameters[0].type"));
  EXPECT_THAT(refusal_of_lab("/settings/rows", 1), HasSubstr("settings.rows"));
  EXPECT_THAT(refusal_of_lab("/backends/0", "mp"), HasSubstr("backends"));
  EXPECT_THAT(refusal_of_lab("/late", 80), HasSubstr("late"));
}

TEST(LabFormat, AnyDamageIsRefusedOrGivesALab) {
  const nlohmann::json flat = nlohmann::json::parse(second_version_lab).flatten();
  const auto values = nlohmann::json::parse(
      R"([null, -1, 0, 1e30, 0.5, "", "n", "1/0", true, [], {}, [1], {"n": 1}])");
  int refused = 0;
  for (const auto& field : flat.items()) {
    for (const nlohmann::json& value : values)
      refused += refusal_of_lab(field.key().c_str(), value).empty() ? 0 : 1;
  }
  EXPECT_GT(refused, 200);
}

constexpr const char* struct_header = R"(#define SIDES 3
typedef float real;
struct alignas(16) Point { real x, y; Point() : x(0) {} real length() const { return x; } };
typedef struct { unsigned char colour[SIDES]; Point at; double mass = 1.5; short id{}; } Body;)";

TEST(LabTypes, AStructIsLaidOutAsACompilerDoesIt) {
  const LabType body = lab_type("Body", struct_header);
  EXPECT_EQ(body.type.bytes, 48);
  ASSERT_EQ(body.fields.size(), 7);
  EXPECT_EQ(body.fields[2], (Field{"colour[2]", type_of<unsigned char>, 2}));
  EXPECT_EQ(body.fields[4], (Field{"at.y", type_of<float>, 20}));
  EXPECT_EQ(body.fields[6], (Field{"id", type_of<short>, 40}));
  EXPECT_EQ(lab_type("real", struct_header).type, type_of<float>);
  EXPECT_THROW(lab_type("List", "struct List { List* next; };"), InputError);
}

TEST(LabTypes, AnyHeaderIsRefusedOrGivesFieldsInsideTheStruct) {
  std::mt19937 random(25);
  int accepted = 0;
  for (int round = 0; round < 3000; ++round) {
    std::string header = struct_header;
    header.erase(random() % header.size(), random() % 6);
    header[random() % header.size()] = "{}[](),;= 9"[random() % 11];
    try {
      const LabType body = lab_type("Body", header);
      ++accepted;
      for (const Field& field : body.fields)
        ASSERT_LE(field.offset + field.type.bytes, body.type.bytes);
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(accepted, 100);
}

TEST(LabRules, AForbiddenNameCountsOnlyWhereItMeansTheLibrarys) {
  const auto line_of = [](const std::string& source) {
    const auto use = forbidden_use({.name = "a.cpp", .source = source},
                                   {.forbidden = {"std::sort", "qsort", "omp critical"}});
    return use ? use->line : 0;
  };
  EXPECT_EQ(line_of("// std::sort\nconst char* name = \"qsort\"; int my_qsort;"), 0);
  EXPECT_EQ(line_of("void sort(int*) {}\nvoid f() { sort(0); mine::sort(); list.sort(); }"), 0);
  EXPECT_EQ(line_of("\nvoid f() { std::ranges::sort(v); }"), 2);
  EXPECT_EQ(line_of("/*\n*/ void f() { sort(v.begin(), v.end()); }"), 2);
  EXPECT_EQ(line_of("#pragma omp  critical"), 1);
}

Result scored_result(Status status, CaseOutcome::End end, double ms = 0) {
  Result result;
  result.job.code = "mine";
  status == Status::passed ? result.pass({}) : result.end_as(status);
  result.cases = {{"small", false, 2, {}, CaseOutcome::End::right},
                  {"fast", false, 1, {{2, 3}, {4, 5}}, end}};
  const Duration time(1e6 * ms);
  if (ms > 0) result.cases[1].time = {time, time, time};
  return result;
}

TEST(Points, ComeFromCasesSpeedBackEndsAndLateness) {
  using End = CaseOutcome::End;
  const Result reference = scored_result(Status::passed, End::right, 100);
  const auto score = [&](const Result& result, const CodeRules& rules = {}, bool is_late = false) {
    return score_of({&result}, &reference, rules, is_late);
  };
  EXPECT_EQ(score(scored_result(Status::passed, End::right, 20)).earned, 8);
  EXPECT_EQ(score(scored_result(Status::passed, End::right, 40)).earned, 6);
  EXPECT_EQ(score(scored_result(Status::wrong, End::wrong)).earned, 2);
  EXPECT_EQ(score(scored_result(Status::wrong, End::wrong)).most, 8);
  EXPECT_EQ(score(scored_result(Status::passed, End::right, 20), {.late_factor = 0.8}, true).earned,
            6.4);
  EXPECT_EQ(score(scored_result(Status::wrong, End::right),
                  {.backends = {Backend::openmp, Backend::cuda}})
                .earned,
            1.5);
  EXPECT_THAT(score(scored_result(Status::checked, End::right)).doubt, HasSubstr("GPU"));

  const Score within_noise = score(scored_result(Status::passed, End::right, 50.5));
  EXPECT_EQ(within_noise.earned, 6);
  EXPECT_TRUE(within_noise.cases[1].is_near_a_step);
  EXPECT_EQ(score(scored_result(Status::passed, End::right, 54)).earned, 3);
}

}  // namespace
}  // namespace speedlab::testing
