#include <QClipboard>
#include <QScrollBar>

#include "tests/ui/window_fixture.hpp"
#include "ui/common/theme.hpp"
#include "ui/panels/code/line_diff.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

class ReadingCode : public WindowTest {
 protected:
  void open_code() const {
    window->show_view(View::code);
    QApplication::processEvents();
  }

  [[nodiscard]] CodeEditor& editor(const QString& name) const {
    return dynamic_cast<CodeEditor&>(find<QWidget>(name));
  }

  void choose_file(int pane, const QString& title) const {
    auto& box = find<QComboBox>(QString("code-chooser-%1").arg(pane));
    box.setCurrentText(title);
    Q_EMIT box.activated(box.currentIndex());
  }

  [[nodiscard]] std::vector<std::string> marked(const QString& name, LineMark mark) const {
    std::vector<std::string> lines;
    for (const int line : editor(name).marked_lines(mark)) {
      lines.push_back(editor(name).text(line).trimmed().toStdString());
    }
    return lines;
  }

  /// Whether all of each line is in sight, on one row.
  static bool fits(CodeEditor& code) {
    code.grab();  // Lines are laid out when they are painted.
    for (int line = 0; line < code.lines(); ++line) {
      if (code.SendScintilla(QsciScintilla::SCI_WRAPCOUNT, line) != 1) return false;
    }
    return !code.horizontalScrollBar()->isVisible();
  }

  void expect_72_columns_to_fit(const QString& name, int least_points) const {
    SCOPED_TRACE(name.toStdString());
    CodeEditor& code = editor(name);
    ASSERT_TRUE(code.isVisible());
    EXPECT_TRUE(fits(code));
    code.setText(QString("wide ").repeated(14) + "72");
    EXPECT_TRUE(fits(code));
    EXPECT_GE(code.text_size(), least_points);
  }
};

TEST(LineDiff, KeepsTheLongestRunInCommonAndPassesOverEmptyLines) {
  const LineDiff diff = diff_lines({"a", "", "b", "c", "x"}, {"c", "a", "b", "", "", "c", "y"});
  EXPECT_THAT(diff.left, ElementsAre(4));
  EXPECT_THAT(diff.right, ElementsAre(0, 6));
  EXPECT_THAT(diff_lines({}, {"a"}).right, ElementsAre(0));
}

TEST_F(ReadingCode, ThePragmaIsAllThatSetsOpenMpApartFromSerial) {
  open_code();
  choose_file(2, "Textbook, OpenMP");
  EXPECT_THAT(marked("code-1", LineMark::differs), IsEmpty());
  EXPECT_THAT(marked("code-2", LineMark::differs), ElementsAre("#pragma omp parallel for"));

  choose_file(1, "Textbook, OpenMP");
  EXPECT_THAT(marked("code-2", LineMark::differs), IsEmpty());
}

TEST_F(ReadingCode, SpeedlabsOwnLineIsDimmedAndLeftOutOfACopy) {
  open_code();
  EXPECT_THAT(marked("code-1", LineMark::dimmed), ElementsAre("if (stopped()) continue;"));
  click("code-copy-1");
  EXPECT_THAT(QApplication::clipboard()->text().toStdString(),
              AllOf(HasSubstr("void solve("), Not(HasSubstr("stopped"))));
}

TEST_F(ReadingCode, AFaultyLineStandsBesideTheRightOneOnceTheClassHasGuessed) {
  find<QAction>("lesson-race").trigger();
  open_code();
  EXPECT_THAT(marked("code-1", LineMark::faulty), ElementsAre());
  click("show-recording");
  EXPECT_THAT(marked("code-1", LineMark::right), ElementsAre(HasSubstr("reduction")));
  EXPECT_THAT(marked("code-2", LineMark::faulty), ElementsAre(HasSubstr("++found;")));
}

TEST_F(ReadingCode, TwoFilesFitSideBySideAt1920InTheWindowAndOnTheProjector) {
  window->resize(1920, 1080);
  open_code();
  expect_72_columns_to_fit("code-1", 11);
  expect_72_columns_to_fit("code-2", 11);

  find<QAction>("project").trigger();
  auto& projector = find<QWidget>("projector");
  projector.showNormal();  // The tests' screen is smaller.
  projector.resize(1920, 1080);
  QApplication::processEvents();
  EXPECT_THAT(marked("projector-code-2", LineMark::differs), Not(IsEmpty()));
  expect_72_columns_to_fit("projector-code-1", 14);
  expect_72_columns_to_fit("projector-code-2", 14);

  QTest::keyClick(&projector, Qt::Key_Tab);
  EXPECT_TRUE(find<QWidget>("projector-chart").isVisible());
  EXPECT_FALSE(editor("projector-code-1").isVisible());
}

TEST_F(ReadingCode, TextTooLargeToFitWrapsAndNeverScrollsSideways) {
  open_code();
  for (int step = 0; step < 8; ++step) click("code-larger");
  EXPECT_FALSE(fits(editor("code-1")));
  EXPECT_FALSE(editor("code-1").horizontalScrollBar()->isVisible());
}

TEST_F(ReadingCode, FollowsTheTheme) {
  open_code();
  for (const auto& [action, theme] :
       {std::pair{"theme-dark", Theme::dark()}, {"theme-light", Theme::light()}}) {
    find<QAction>(action).trigger();
    QApplication::processEvents();
    const QImage image = editor("code-1").grab().toImage();
    EXPECT_GT(count_pixels(image, theme.paper), image.width() * image.height() / 2) << action;
  }
}

TEST_F(ReadingCode, TheProgramIsSavedWithCudaOrWithout) {
  open_code();
  const auto saved = [&](const char* button, const char* typed, const char* file) {
    QApplication::processEvents();
    answer_file_dialog(folder.filePath(typed));
    find<QAbstractButton>(button).click();
    return content_of(folder.filePath(file));
  };
  const auto plain_cpp = AllOf(HasSubstr("#pragma omp"), HasSubstr("main("), Not(HasSubstr("<<<")));
  EXPECT_THAT(saved("save-cu", "a", "a.cu"), AllOf(HasSubstr("<<<"), HasSubstr("a.cu -o a")));
  EXPECT_THAT(saved("save-cpp", "b", "b.cpp"), plain_cpp);
  EXPECT_THAT(saved("save-cu", "c.cpp", "c.cpp"), plain_cpp);
}

TEST(CodeEditor, AMarkFollowsItsLineThroughAnEdit) {
  CodeEditor code;
  code.setText("int a;\nint b\n");
  code.mark_line(1, LineMark::faulty);
  code.setCursorPosition(0, 0);
  QTest::keyClick(&code, Qt::Key_Return);
  EXPECT_THAT(code.marked_lines(LineMark::faulty), ElementsAre(2));
}

}  // namespace
}  // namespace speedlab
