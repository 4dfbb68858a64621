#include <gmock/gmock.h>

#include "compute/analysis/lesson_figures.hpp"
#include "compute/analysis/lesson_picture.hpp"
#include "compute/analysis/plan_in_question.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/lesson_json.hpp"
#include "tests/support/built_in.hpp"
#include "tests/ui/legible.hpp"
#include "ui/charts/report_charts.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Report recording_named(const char* lesson) {
  return testing::find_recording(testing::find_lesson(lesson, {}));
}

/// Every text of a chart, in the order of drawing, with a space after each.
std::string words_drawn(const Chart& chart, std::optional<int> revealed = {}) {
  QCustomPlot plot;
  Canvas canvas(plot, {1366, 768}, Theme::light(), 13);
  canvas.reveal_only(revealed);
  chart(canvas);
  QString words;
  for (const PlacedText& text : canvas.texts()) words += text.text + ' ';
  return words.replace(QChar::Nbsp, ' ').toStdString();
}

std::string lesson_words_drawn(const char* lesson, std::optional<int> revealed = {}) {
  const Report report = recording_named(lesson);
  return words_drawn(first_chart(report, natural_view(report)).chart, revealed);
}

TEST(LessonPictures, WorkTheirExamplesRight) {
  const std::string scans = lesson_words_drawn("prefix-sum");
  EXPECT_THAT(scans, AllOf(HasSubstr("Hillis–Steele: 17 additions in 3 steps 3 1 7 0 4 1 6 3 "),
                           HasSubstr("3 4 11 11 15 16 22 25 Blelloch: 11 additions in 5 steps"),
                           HasSubstr("3 4 11 11 15 16 22 25 The loop")));
  EXPECT_THAT(lesson_words_drawn("tree-sum"), HasSubstr("7 2 13 3 20 5 25 7 additions in 3 steps"));
  EXPECT_THAT(lesson_words_drawn("transpose"), HasSubstr("0 1 2 3 4 5 6 7 1 2 3 4 5 6 7 0 "));
  EXPECT_THAT(lesson_words_drawn("race"), AllOf(HasSubstr("stores 0 + 1 1 stores 0 + 1 1 "),
                                                HasSubstr("loads 1 1 stores 1 + 1 2 ")));
}

TEST(LessonPictures, ShowEveryFigureOfTheirHeadlinesAndFitASmallWindow) {
  static const QRegularExpression braces(R"(\{([^}]+)\})");
  int pictured = 0;
  for (const Lesson& lesson : testing::built_in_lessons({})) {
    if (!lesson.text.diagram) continue;
    SCOPED_TRACE(lesson.name);
    ++pictured;
    const Report report = testing::find_recording(lesson);
    ASSERT_TRUE(lesson_picture(report));
    const FirstChart first = first_chart(report, lesson.text.view);
    EXPECT_EQ(first.left_out, "");
    std::string words = words_drawn(first.chart);
    words.erase(words.rfind(first.explanation.headline));
    for (const auto& match : braces.globalMatch(QString::fromStdString(lesson.text.answer)))
      EXPECT_THAT(words,
                  HasSubstr(figure_in(report, match.captured(1).toStdString()).value().text));

    QCustomPlot plot;
    Canvas canvas(plot, {640, 520}, Theme::dark(), 13);
    first.chart(canvas);
    EXPECT_LE(canvas.needed_height(), 520);
  }
  EXPECT_EQ(pictured, std::ssize(diagram_ids));
}

TEST(LessonPictures, KeepTheCureBackUntilTheGuess) {
  EXPECT_THAT(lesson_words_drawn("no-sync", 1),
              AllOf(HasSubstr("FAILED"), Not(HasSubstr("wait")), Not(HasSubstr("Synchronize"))));
  EXPECT_THAT(lesson_words_drawn("no-sync"), HasSubstr("✓ cudaStreamSynchronize(stream);"));
}

TEST(LessonPictures, GiveWayToTheOrdinaryChartWhereABarHasNoResult) {
  Report report = recording_named("prefix-sum");
  std::erase_if(report.results,
                [](const Result& result) { return result.job.level == "blelloch"; });
  EXPECT_FALSE(lesson_picture(report));
  EXPECT_THAT(words_drawn(first_chart(report, View::times).chart), Not(HasSubstr("additions")));
}

TEST(LessonPictures, OfTheRaceQuoteItsCodeAndNoLineNumber) {
  EXPECT_THAT(words_drawn(collision_chart(recording_named("race")).value()),
              AllOf(HasSubstr("in ++*count;"), Not(HasSubstr("line"))));
}

TEST(LessonPictures, ComeBackFromALessonsFile) {
  Lesson lesson = testing::find_lesson("prefix-sum", {});
  std::string json = to_json(lesson, {});
  EXPECT_EQ(testing::parse_lesson(json, {}).text, lesson.text);
  json.replace(json.find("\"scans\""), 7, "\"scone\"");
  EXPECT_THROW(testing::parse_lesson(json, {}), InputError);
}

TEST(LessonCode, IsThatWhichTheQuestionAsksAbout) {
  const Plan plan = plan_in_question(testing::find_lesson("array-sum", {}));
  EXPECT_THAT(plan.levels, ElementsAre("textbook", "atomic"));
  EXPECT_THAT(plan.backends, ElementsAre(Backend::openmp));
}

}  // namespace
}  // namespace speedlab
