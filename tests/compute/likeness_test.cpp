#include "compute/marking/likeness.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <regex>

#include "compute/analysis/gradebook.hpp"
#include "compute/code/starters.hpp"
#include "tests/support/built_in.hpp"

namespace speedlab::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class Likeness : public ::testing::Test {
 protected:
  /// The marks of students a, b and so on, with one file each.
  static Gradebook compared(const std::vector<CodeFile>& files, const std::string& given = "") {
    Gradebook gradebook;
    std::vector<std::vector<Fingerprint>> fingerprints;
    for (const CodeFile& file : files) {
      gradebook.marks.push_back({std::string(1, static_cast<char>('a' + fingerprints.size()))});
      fingerprints.push_back(fingerprints_of({file}, "solve", phrases_of(given)));
    }
    point_out_alike(gradebook.marks, fingerprints);
    return gradebook;
  }

  static CodeFile file_of(const std::string& source) { return {.name = "a.cpp", .source = source}; }

  static std::string disguised(std::string code) {
    code = std::regex_replace(code, std::regex(R"(\b(n|row|column|sum|a|b)\b)"), "my_$1_2");
    code = std::regex_replace(code, std::regex(";"), " ; /* mine */\n");
    return "#include <map>\nint unused = 7;\n" + code;
  }

  const std::string product =
      starter_code(*session().find_code("matrix-multiply"), "tiled", Backend::cuda);
  const std::string short_work =
      starter_code(*session().find_code("matrix-multiply"), textbook_level, Backend::openmp);
};

TEST_F(Likeness, ACopyWithOtherNamesCommentsAndLayoutIsPointedOut) {
  const Gradebook gradebook =
      compared({file_of(product), file_of(short_work), file_of(disguised(product))});
  EXPECT_THAT(gradebook.marks[0].alike, ElementsAre("c"));
  EXPECT_THAT(gradebook.marks[1].alike, IsEmpty());
  EXPECT_THAT(gradebook.marks[2].alike, ElementsAre("a"));
  EXPECT_THAT(marks_advice(gradebook), HasSubstr("2 submissions are much like another"));
}

TEST_F(Likeness, ShortWorkTheStarterAndALibraryAreNot) {
  EXPECT_THAT(compared({file_of(short_work), file_of(short_work)}).marks[0].alike, IsEmpty());
  const CodeFile filled_in = file_of(disguised(product) + short_work);
  EXPECT_THAT(compared({filled_in, filled_in}, product).marks[0].alike, IsEmpty());

  CodeFile with_header = file_of(short_work);
  with_header.headers["kernel.cuh"] = product;
  EXPECT_THAT(compared({with_header, with_header}).marks[0].alike, ElementsAre("b"));
  with_header.headers["kernel.cuh"] =
      std::regex_replace(product, std::regex("__global__|solve"), "library");
  EXPECT_THAT(compared({with_header, with_header}).marks[0].alike, IsEmpty());
}

TEST_F(Likeness, InALargeGroupEverybodyHasTenNames) {
  for (const Mark& mark : compared(std::vector(20, file_of(product))).marks)
    EXPECT_EQ(mark.alike.size(), 10U) << mark.student;
}

}  // namespace
}  // namespace speedlab::testing
