// Lesson files as people leave them after editing by hand.
#include <random>

#include "compute/base/errors.hpp"
#include "compute/formats/json_text.hpp"
#include "compute/formats/lesson_json.hpp"
#include "compute/formats/report_json.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

Lesson edited_lesson(const std::string& outer, const std::string& plan = "") {
  return parse_lesson(R"({"speedlab_lesson": 1, "title": "T", )" + outer + R"("plan": {)" + plan +
                          R"("workload": "matrix-add"}})",
                      {});
}

std::string only_warning(const Lesson& lesson) {
  EXPECT_EQ(lesson.warnings.size(), 1U);
  return lesson.warnings.empty() ? "" : lesson.warnings.front();
}

std::string syntax_fault(const std::string& text) {
  return message_of<InputError>([&] { parse_json(text); });
}

TEST(EditedLesson, AnUnknownKeyIsNamedInAWarning) {
  const Lesson outside = edited_lesson(R"("sizes": [7], )");
  EXPECT_TRUE(contains(only_warning(outside), "“sizes” is passed over: it belongs inside “plan”"));
  EXPECT_EQ(outside.plan, edited_lesson("").plan);
  EXPECT_TRUE(contains(only_warning(edited_lesson(R"("qestion": "?", )")), "“qestion”"));
  EXPECT_TRUE(
      contains(only_warning(edited_lesson("", R"("via": "ssh lab", )")), "“via” in “plan”"));
  EXPECT_TRUE(contains(only_warning(edited_lesson("", R"("options": {"seed": 1}, )")), "“seed”"));
  EXPECT_FALSE(contains(only_warning(edited_lesson(R"("\u001b[2J": 1, )")), "\x1b"));
  EXPECT_TRUE(edited_lesson("", R"("options": {"Data": "random"}, )").warnings.empty());
}

TEST(EditedLesson, ARepeatedKeyIsNamedOnceAndItsLastValueCounts) {
  const Lesson lesson = edited_lesson("", R"("sizes": [1.000], "sizes": 4, "sizes": 5, )");
  EXPECT_TRUE(contains(only_warning(lesson), "“plan.sizes” is repeated"));
  EXPECT_EQ(lesson.plan.sizes, std::vector<Index>{5});
}

TEST(EditedLesson, WarningsAreFewHoweverManyKeysAreUnknown) {
  std::string keys;
  for (int key = 0; key < 100; ++key) keys += "\"" + std::to_string(key) + "\": 0, ";
  EXPECT_EQ(edited_lesson(keys).warnings.size(), 9U);
}

TEST(EditedLesson, ADotThatMayMarkThousandsIsRefusedAsInAFlag) {
  for (const char* plan : {R"("sizes": [8, 10.000], )", R"("runs": 1.500, )"}) {
    EXPECT_TRUE(contains(message_of<InputError>([&] { edited_lesson("", plan); }), "is ambiguous"));
  }
  const Plan plan =
      edited_lesson("", R"("sizes": [10.0, 1.000e3, 2000.000], "time_limit": 2.500, )").plan;
  EXPECT_EQ(plan.sizes, (std::vector<Index>{10, 1000, 2000}));
  EXPECT_EQ(plan.time_limit.count(), 2.5);
}

TEST(EditedLesson, TextThatAFlagWouldAskAboutOpensWithAWarning) {
  const Lesson lesson = edited_lesson("", R"("sizes": ["16 384", "20²"], "blocks": "8,8", )");
  EXPECT_EQ(lesson.plan.sizes, (std::vector<Index>{16'384, 400}));
  EXPECT_EQ(lesson.plan.blocks, std::vector{Block{8}});
  ASSERT_EQ(lesson.warnings.size(), 3U);
  EXPECT_TRUE(contains(lesson.warnings[1], "It is read as 16384."));
}

TEST(EditedLesson, ParagraphsAreKeptInLessonsAndReports) {
  const Lesson lesson = edited_lesson(R"("explanation": "Up.\r\n\r\nDown\u001b.\n", )");
  EXPECT_EQ(lesson.text.explanation, "Up.\n\nDown .\n");
  EXPECT_EQ(parse_lesson(to_json(lesson, {}), {}).text, lesson.text);
  Report report = MadeUpReport().passed(Backend::serial, 5).report();
  report.lesson_text = lesson.text;
  EXPECT_EQ(parse_report(to_json(report)).lesson_text, lesson.text);
}

TEST(EditedLesson, MayHaveComments) {
  const Lesson lesson = edited_lesson("// 5\" [\n\"question\": \"a//b\", ", "/* \"runs\": 3, */");
  EXPECT_EQ(lesson.text.question, "a//b");
  EXPECT_FALSE(lesson.plan.runs);
  EXPECT_TRUE(contains(syntax_fault("/* \" */" + std::string(100, '[')), "nested"));
}

TEST(JsonSyntax, ARefusalGivesTheLineTheColumnAndTheCause) {
  for (const auto& [text, fault] : std::vector<std::pair<std::string, std::string>>{
           {"{\n \"é\": 1,\n}", "line 2, column 8: remove this comma"},
           {"[1, // 2,\r\n]", "line 1, column 3: remove this comma"},
           {"\uFEFF{“a”: 1}", "line 1, column 2: type a straight quote"},
           {"{'a': 1}", "line 1, column 2: type a straight quote"},
           {"{\"a\": \"b”,\n\"c\": 1}", "line 1, column 11: the line ends inside a text"},
           {"{\n\"a\": \"caf\xE9\"}", "line 2, column 10: the text is not in UTF-8"},
           {"[\"it\x92s\"]", "line 1, column 5: the text is not in UTF-8"},
           {std::string("\xFF\xFE{\0}\0", 6), "line 1, column 1: the text is not in UTF-8"},
           {"{\"a\": 1\n \"b\": 2}", "line 2, column 2: a comma is missing"},
           {"{\"a\" 1}", "line 1, column 6: unexpected number literal; expected ':'"}}) {
    EXPECT_TRUE(contains(syntax_fault(text), fault));
  }
}

TEST(JsonSyntax, AnyRefusalIsValidText) {
  const std::vector<std::string> parts{"{",  "}",  "[",     "]",    "\"",  "\"a\"",
                                       ",",  ":",  "1.000", "//",   "/*",  "*/",
                                       "\n", "\\", "“",     "\xE9", "\x1b"};
  std::mt19937 random(3);
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text;
    for (int count = 0; count <= trial % 8; ++count) text += parts[random() % parts.size()];
    const std::string fault = syntax_fault(text);
    ASSERT_NO_THROW(std::ignore = nlohmann::json(fault).dump()) << text;
    ASSERT_FALSE(contains(fault, "\x1b"));
  }
}

}  // namespace
}  // namespace speedlab::testing
