// The points of reopened marks, and the teacher's changes of them.
#include <QPlainTextEdit>
#include <QTextBrowser>

#include "tests/ui/own_code_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class PointsInTheWindow : public OwnCodeTest {
 protected:
  void open_marks_of(const std::string& sample) const {
    std::filesystem::copy(SPEEDLAB_SAMPLES "/" + sample + "/class-marks",
                          folder.filePath("marks").toStdString(),
                          std::filesystem::copy_options::recursive);
    with_file("open-earlier-marks", folder.filePath("marks"));
    ASSERT_TRUE(eventually([&] { return !points_column().empty(); }));
  }

  [[nodiscard]] std::vector<std::string> points_column() const {
    const QAbstractItemModel& rows = *find<QTableView>("marks-table").model();
    std::vector<std::string> points;
    points.reserve(rows.rowCount());
    for (int row = 0; row < rows.rowCount(); ++row)
      points.push_back(rows.index(row, 2).data().toString().toStdString());
    return points;
  }

  void show_points_of(int row) const {
    find<QTableView>("marks-table").selectRow(row);
    find<QTabWidget>("marks").setCurrentIndex(2);
  }
};

TEST_F(PointsInTheWindow, TheMarksOfTheReleaseHaveAPointForPassing) {
  open_marks_of("1.1.0");
  EXPECT_THAT(points_column(), ElementsAre("1 of 1", "0 of 1", "0 of 1"));
}

TEST_F(PointsInTheWindow, TheTeacherSeesHiddenNamesAndNothingTypedIsLost) {
  open_marks_of("lab-2");
  EXPECT_THAT(points_column(), ElementsAre("8 of 10", "3 of 10", "1* of 10", "4 of 10"));
  show_points_of(1);
  EXPECT_EQ(text_of("points-title"), "bo: 3 of 10 points");
  EXPECT_TRUE(
      find<QTextBrowser>("student-points").toPlainText().contains("Hidden case 1: a tall table"));
  auto& points = find<QLineEdit>("teachers-points");
  points.setText("6.5");
  click("save-mark");
  EXPECT_EQ(points_column().at(1), "6.5* of 10");
  photograph(*window, "marking-points");

  find<QPlainTextEdit>("teachers-comment").setPlainText("Why <b>4,000?");
  show_points_of(0);
  const std::string page = content_of(folder.filePath("marks/feedback/bo.html"));
  EXPECT_THAT(page, HasSubstr("6.5 of 10 points"));
  EXPECT_THAT(page, HasSubstr("Why &#60;b&#62;4,000?"));
  EXPECT_THAT(page, ::testing::Not(HasSubstr("tall")));

  points.setText("nine");
  show_points_of(2);
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("no number of points")));
  EXPECT_EQ(points.text(), "1");
  show_points_of(0);
  EXPECT_EQ(points.text(), "nine");
  points.setText("9");
  EXPECT_TRUE(window->close());
  EXPECT_THAT(content_of(folder.filePath("marks/feedback/ada.html")), HasSubstr("9 of 10 points"));
}

}  // namespace
}  // namespace speedlab
