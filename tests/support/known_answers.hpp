// Prime counts are from primecount 7.6, amdahl's counts and sort's keys from Python, and the rest
// from NumPy.
#pragma once

#include <string>
#include <vector>

#include "compute/backends/problem.hpp"

namespace speedlab::testing {

struct KnownAnswer {
  Input input;
  std::string answer;
  bool tuned_only = false;      ///< Beyond the reach of textbook code.
  bool is_slow_on_cpu = false;  ///< For plain code, to which it shows nothing that another lacks.
};

inline std::vector<KnownAnswer> known_square_searches() {
  const auto row = [](Index n, const char* target, const char* answer) {
    return KnownAnswer{{n, {{"target", target}}}, answer};
  };
  constexpr Index billion = 1'000'000'000;
  const auto slow = [](const char* target, const char* answer) {
    return KnownAnswer{{billion, {{"target", target}}}, answer, false, true};
  };
  return {row(1, "0", "1"), row(1, "1", "1"), row(5, "20", "0"), row(5, "16", "2"),
          row(5, "36", "0"), row(5, "-9223372036854775808", "0"),
          row(5, "9223372036854775807", "0"), slow("20", "0"),
          // Squares in 32 bits find false matches for these.
          row(200'000, "0", "1"), row(200'000, "1410065408", "0"), row(200'000, "2147395600", "2"),
          slow("0", "1"), slow("17", "0"), slow("1410065408", "0"), slow("2147395600", "2"),
          // The range holds −n but not n.
          row(billion, "1000000000000000000", "1"), slow("-1", "0"),
          // A double cannot tell these apart.
          row(billion, "999999998000000001", "2"), row(billion, "999999998000000002", "0")};
}

inline std::vector<KnownAnswer> known_prime_counts() {
  const auto row = [](Index n, const char* answer, bool tuned_only = false) {
    return KnownAnswer{{n, {}}, answer, tuned_only};
  };
  return {row(1, "0"), row(2, "1"), row(9, "4"), row(10, "4"),
          // A prime's square as the limit.
          row(49, "15"), row(121, "30"), row(961, "162"), row(1000, "168"), row(1'000'000, "78498"),
          row(10'000'000, "664579"),
          // The limits of 32 bits.
          row(2'147'483'646, "105097564", true), row(2'147'483'647, "105097565", true),
          row(4'294'967'296, "203280221", true), row(10'000'000'000, "455052511", true)};
}

inline std::vector<KnownAnswer> known_matrix_sums(bool multiply) {
  struct Sums {
    Index n, add_course, multiply_course, add_random, multiply_random;
  };
  const std::vector<Sums> table{
      {1, 854, -2571, 86795307, 1218860050},
      {8, 36768, -13704, 18751776983, 7969176298},
      {33, 539812, -1069993, -58559841066, 86516083877},
      {100, 4962691, -5827732, 95890276214, 166073404076},
      {500, 124283892, -48452920, 129238531604, -533920884934},
      {1000, 497109295, -112580760, -2093396397568, -1509617127249},
      {1024, 521249664, -62116864, 1830755894074, 667451887131},
  };
  std::vector<KnownAnswer> known;
  for (const Sums& sums : table) {
    known.push_back({.input = {sums.n, {{"data", "course"}}},
                     .answer = std::to_string(multiply ? sums.multiply_course : sums.add_course),
                     .is_slow_on_cpu = multiply && sums.n >= 1000});
    known.push_back({.input = {sums.n, {{"data", "random"}}},
                     .answer = std::to_string(multiply ? sums.multiply_random : sums.add_random),
                     .is_slow_on_cpu = multiply && sums.n == 1024});
  }
  return known;
}

inline std::vector<KnownAnswer> known_array_answers(const std::string& workload) {
  const std::vector<std::pair<std::string, KnownAnswer>> table{
      {"array-sum", {{1, {}}, "1817669548"}},
      {"array-sum", {{257, {}}, "-5076954496"}},
      {"array-sum", {{4099, {}}, "-42072935523"}},
      {"prefix-sum", {{1, {}}, "1817669548"}},
      {"prefix-sum", {{257, {}}, "3512980096"}},
      {"prefix-sum", {{4099, {}}, "876737437"}},
      {"sort", {{1, {{"data", "random"}}}, "1817669548"}},
      {"sort", {{4099, {{"data", "random"}}}, "2165693236"}},
      {"sort", {{4099, {{"data", "few"}}}, "1788458060"}},
      {"sort", {{4099, {{"data", "sorted"}}}, "2147225126"}},
      {"sort", {{4099, {{"data", "reversed"}}}, "2147225126"}},
      {"histogram", {{1, {{"data", "even"}}}, "1"}},
      {"histogram", {{4099, {{"data", "even"}}}, "4099"}},
      {"histogram", {{4099, {{"data", "skewed"}}}, "4099"}},
      {"histogram", {{4099, {{"data", "constant"}}}, "4099"}},
      {"histogram", {{10'000'001, {{"data", "even"}}}, "10000001"}},
      {"histogram", {{10'000'001, {{"data", "skewed"}}}, "10000001"}},
      {"transpose", {{1, {}}, "1"}},
      {"transpose", {{33, {}}, "17457"}},
      {"transpose", {{1000, {}}, "499501000"}},
      {"blur", {{1, {}}, "10"}},
      {"blur", {{33, {}}, "100442"}},
      {"blur", {{517, {}}, "28616857"}},
      {"heat", {{1, {{"steps", "1"}}}, "100.00"}},
      {"heat", {{33, {{"steps", "1"}}}, "37.38"}},
      {"heat", {{33, {{"steps", "17"}}}, "40.17"}},
      {"heat", {{517, {{"steps", "41"}}}, "33.87"}},
      {"mandelbrot", {{1, {{"limit", "1000"}}}, "1"}},
      {"mandelbrot", {{7, {{"limit", "15"}}}, "284"}},
      {"mandelbrot", {{33, {{"limit", "1"}}}, "1089"}},
      {"mandelbrot", {{31, {{"limit", "12"}}}, "4981"}}};
  std::vector<KnownAnswer> known;
  for (const auto& [id, answer] : table) {
    if (id == workload) known.push_back(answer);
  }
  return known;
}

inline std::vector<KnownAnswer> known_answers(const std::string& workload) {
  if (workload == "square-search") return known_square_searches();
  if (workload == "prime-count") return known_prime_counts();
  if (workload == "matrix-add") return known_matrix_sums(false);
  if (workload == "matrix-multiply") return known_matrix_sums(true);
  if (workload == "amdahl") {
    return {{{1, {{"serial", "0"}}}, "0"},
            {{333, {{"serial", "100"}}}, "169"},
            {{1000, {{"serial", "37"}}}, "505"}};
  }
  if (workload == "pay-in") return {{{1, {}}, "101"}, {{1000, {}}, "103997"}};
  return known_array_answers(workload);
}

}  // namespace speedlab::testing
