#include <QRegularExpression>

#include "compute/formats/plan_text.hpp"
#include "compute/formats/report_json.hpp"
#include "tests/ui/window_fixture.hpp"
#include "ui/panels/lessons/recording_question.hpp"

namespace speedlab {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class RecordingLessons : public WindowTest {
 protected:
  /// The first built-in lessons, each made to count the primes up to one of the sizes.
  void offer_lessons(const std::vector<std::string>& sizes) {
    lessons = [sizes](const Catalog& /*catalog*/, const CpuInfo& cpu) {
      std::vector<Lesson> first = testing::built_in_lessons(cpu);
      first.resize(sizes.size());
      PlanText text;
      text.workload = "prime-count";
      text.backends = "serial";
      text.runs = "1";
      text.time_limit = "0";
      for (std::size_t index = 0; index < sizes.size(); ++index) {
        text.sizes = sizes[index];
        first[index].plan = testing::parse_plan(text, cpu);
      }
      return first;
    };
    reopen();
  }

  /// Chooses the command and the folder, and returns the question that follows.
  [[nodiscard]] std::string ask_to_record() const {
    with_file("record-lessons", target.path());
    return next_message();
  }

  void start_recording() const {
    ASSERT_THAT(ask_to_record(), HasSubstr("Record "));
    answer("confirm");
  }

  [[nodiscard]] bool may_record() const { return find<QAction>("record-lessons").isEnabled(); }

  /// The answer in each recording, in the order of the files' names.
  [[nodiscard]] std::vector<std::string> recorded_answers() const {
    std::vector<std::string> answers;
    for (const QFileInfo& file : QDir(target.path()).entryInfoList(QDir::Files)) {
      const Report recording = testing::load_report(file.filePath().toStdString());
      EXPECT_TRUE(recording.recording && recording.results.at(0).trace);
      answers.push_back(recording.results.at(0).answer);
    }
    return answers;
  }

  QTemporaryDir target;
};

TEST_F(RecordingLessons, WritesEachLessonAndThenOffersThose) {
  offer_lessons({"100", "1000"});
  start_recording();
  ASSERT_TRUE(eventually([&] { return may_record(); }));
  EXPECT_THAT(recorded_answers(), ::testing::UnorderedElementsAre("25", "168"));
  find<QAction>("lesson-amdahl").trigger();
  click("show-recording");
  EXPECT_EQ(cell(0, "Primes"), "168");
  EXPECT_THAT(ask_to_record(), HasSubstr("replaces 2 recordings"));
}

TEST_F(RecordingLessons, CannotBeChosenAgainMeanwhileAndACancelSaysWhatItKept) {
  offer_lessons({"100", "1e12", "1000"});
  start_recording();
  EXPECT_FALSE(may_record());
  ASSERT_TRUE(eventually([&] { return report().plan.sizes.front() > 100; }));
  EXPECT_THAT(text_of("banner-title"), HasSubstr("2 of 3"));
  EXPECT_FALSE(may_record());
  click("run");
  EXPECT_THAT(next_message(), AllOf(HasSubstr("cancelled"), HasSubstr("Kept 1 of 3 lessons"),
                                    HasSubstr(target.path().toStdString())));
  EXPECT_THAT(recorded_answers(), ElementsAre("25"));
  EXPECT_FALSE(settings->contains("lessons/recordings"));
  EXPECT_TRUE(may_record());
}

TEST_F(RecordingLessons, ASecondStartOfTheRecorderChangesNothing) {
  offer_lessons({"100", "1000"});
  RunController controller(testing::session());
  LessonRecorder recorder(controller);
  recorder.start(lessons(testing::catalog(), controller.machine().cpu), target.path());
  recorder.start({lessons(testing::catalog(), controller.machine().cpu).back()}, folder.path());
  ASSERT_TRUE(eventually([&] { return !recorder.is_recording(); }));
  EXPECT_THAT(recorded_answers(), ::testing::UnorderedElementsAre("25", "168"));
}

TEST_F(RecordingLessons, DuringARunSaysThatItWillCancelThat) {
  offer_lessons({"100"});
  start_run_with_endless_tail();
  EXPECT_THAT(ask_to_record(), HasSubstr("The run under way will be cancelled"));
  answer("confirm");
  ASSERT_TRUE(eventually([&] { return may_record(); }));
  EXPECT_THAT(recorded_answers(), ElementsAre("25"));
}

TEST_F(RecordingLessons, AReportOpenedMeanwhileIsNotTakenForTheRecording) {
  offer_lessons({"100"});
  start_recording();
  window->show_report(testing::MadeUpReport().passed(Backend::serial, 80).report());
  ASSERT_TRUE(eventually([&] { return may_record(); }));
  EXPECT_THAT(recorded_answers(), ElementsAre("25"));
}

TEST_F(RecordingLessons, AFileThatCannotBeWrittenEndsItAndIsNamed) {
  offer_lessons({"100", "1000"});
  ASSERT_TRUE(QDir(target.path()).mkdir("amdahl.recording.json"));
  start_recording();
  EXPECT_THAT(next_message(), AllOf(HasSubstr("amdahl.recording.json"), HasSubstr("Kept 1 of 2")));
}

TEST_F(RecordingLessons, ABrokenConnectionRecordsNothing) {
  offer_lessons({"100"});
  RunController controller(testing::session());
  controller.set_destination(Launcher{"Lab", "no-such-launcher", ""}, testing::made_up_machine());
  LessonRecorder recorder(controller);
  QString told;
  QObject::connect(&recorder, &LessonRecorder::ended_early,
                   [&](const QString& message) { told = message; });
  recorder.start(lessons(testing::catalog(), controller.machine().cpu), target.path());
  ASSERT_TRUE(eventually([&] { return !recorder.is_recording(); }));
  EXPECT_THAT(told.toStdString(), AllOf(HasSubstr("failed"), HasSubstr("No lesson was recorded")));
  EXPECT_TRUE(recorded_answers().empty());
}

TEST(RecordingQuestion, GivesAnEstimateThatFollowsTheCoresAndWarnsOfAMissingGpu) {
  Machine machine = testing::made_up_machine();
  const auto question = [&] {
    return recording_question(testing::built_in_lessons(machine.cpu), testing::catalog(), machine,
                              "nowhere");
  };
  const auto minutes = [&] {
    return QRegularExpression("roughly (\\d+) minute").match(question()).captured(1).toInt();
  };
  machine.cpu.allowed_cores = 16;
  const int on_many = minutes();
  EXPECT_GT(on_many, 0);
  machine.cpu.allowed_cores = 1;
  EXPECT_GT(minutes(), on_many);

  EXPECT_THAT(question().toStdString(), Not(HasSubstr("no GPU")));
  machine.cuda = {{}, "No driver.", "", ""};
  EXPECT_THAT(question().toStdString(),
              AllOf(HasSubstr("no GPU results"), HasSubstr("No driver.")));
}

}  // namespace
}  // namespace speedlab
