#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <QTextDocumentFragment>

#include "tests/support/required_tools.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/charts/handout.hpp"

namespace speedlab {
namespace {

using ::testing::HasSubstr;

std::string handout_of(const Report& report, HandoutKind kind) {
  return handout_html(report, natural_view(report),
                      testing::session().find_code(report.plan.workload), kind);
}

TEST(WholeHandout, EveryLessonsPdfHasEveryListingToItsLastLine) {
  if (QStandardPaths::findExecutable("pdftotext").isEmpty())
    SKIP_OR_FAIL("It needs poppler-utils.");
  const QTemporaryDir folder;
  const QRegularExpression listing("<pre>.*?</pre>",
                                   QRegularExpression::DotMatchesEverythingOption);
  const QRegularExpression spaces("\\s");
  int listings = 0;
  for (const Lesson& lesson : built_in_lessons(testing::catalog(), {})) {
    const std::string html =
        handout_of(find_recording(lesson, testing::catalog()), HandoutKind::whole);
    save_handout(html, folder.filePath("handout.pdf").toStdString());
    ASSERT_EQ(QProcess::execute("pdftotext", {"-raw", folder.filePath("handout.pdf")}), 0);
    const QString printed =
        QString::fromStdString(content_of(folder.filePath("handout.txt"))).remove(spaces);
    for (const QRegularExpressionMatch& match : listing.globalMatch(QString::fromStdString(html))) {
      const QString code = QTextDocumentFragment::fromHtml(match.captured()).toPlainText();
      for (QString line : code.split('\n'))
        EXPECT_TRUE(printed.contains(line.remove(spaces)))
            << lesson.name << ": " << line.toStdString();
      ++listings;
    }
  }
  EXPECT_GT(listings, 60);
}

TEST(WholeHandout, SaysWhatItLeavesOut) {
  const Report race =
      find_recording(find_lesson("race", testing::catalog(), {}), testing::catalog());
  EXPECT_THAT(handout_of(race, HandoutKind::worksheet),
              HasSubstr("“Textbook, OpenMP” is left out"));

  Report lab = testing::MadeUpReport().passed(Backend::serial, 8).report();
  lab.plan.lab =
      Lab{"lab-x",
          R"({"speedlab_lab": 1, "title": "X", "size": 8, "parameters": [
              {"name": "y", "type": "int", "role": "out", "length": "n"}]})",
          {"reference.cpp", Backend::serial, false, "the answer", {{"x.h", "its header"}}}};
  EXPECT_THAT(handout_of(lab, HandoutKind::whole), HasSubstr("its header"));
  const std::string worksheet = handout_of(lab, HandoutKind::worksheet);
  EXPECT_THAT(worksheet, HasSubstr("“reference.cpp” is left out"));
  EXPECT_THAT(worksheet, ::testing::Not(HasSubstr("the answer")));
}

}  // namespace
}  // namespace speedlab
