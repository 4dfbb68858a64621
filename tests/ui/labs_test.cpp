#include "tests/ui/own_code_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using LabsInTheWindow = OwnCodeTest;

TEST_F(LabsInTheWindow, ANewLabRunsAndItsEditsAndMistakesAreReadAtRun) {
  with_file("new-lab", folder.filePath("week 1"));
  ASSERT_EQ(find<QComboBox>("workload").currentText(), "Lab: SAXPY");
  retype("lab.json", "inout", "both");
  click("run");
  EXPECT_FALSE(window->controller().is_running());
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("role")));

  retype("lab.json", "both", "inout");
  retype("lab.json", "SAXPY", "Week one");
  window->show_view(View::code);
  photograph(*window, "lab");
  press_with_file("lab-starter-serial", "mine.cpp");
  retype("mine.cpp", "// Set", "while (n-- > 0) y[n] += a * x[n];  // Set");
  type("size", "64");
  run_to_end();
  EXPECT_EQ(shown().workload.title, "Week one");
  EXPECT_EQ(result_of("mine.cpp").status(), Status::passed) << judgement("mine.cpp");
  EXPECT_FALSE(find<QLabel>("workload-missing").isVisible());

  reopen();
  EXPECT_EQ(find<QComboBox>("workload").currentText(), "Lab: Week one");
  ASSERT_TRUE(eventually([&] { return rows() == 1; }));
  list().setCurrentIndex(list().model()->index(0, 0));
  find<QAction>("run-again").trigger();
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("never run again")));
  EXPECT_FALSE(window->controller().is_running());
}

TEST_F(LabsInTheWindow, ADroppedLabWithAMistakeOpensToBeMended) {
  drop(write("lab/lab.json", "{\n  \"speedlab_lab\": 1\n  \"title\": \"A\"\n}"));
  EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("line 3")));
  EXPECT_TRUE(editor("lab.json").isVisible());
}

}  // namespace
}  // namespace speedlab
