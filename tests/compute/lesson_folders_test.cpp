// Where lessons and recordings are found, and which code goes with a plan.
#include <gmock/gmock.h>

#include "compute/base/errors.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/session/lessons.hpp"
#include "compute/workloads/sources.hpp"
#include "compute/workloads/standalone.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/runs.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

using ::testing::ElementsAre;

TEST(LessonFolders, ALessonFromAFileHasNoRecording) {
  const Lesson lesson = find_lesson(SPEEDLAB_SAMPLES "/lesson-1.lesson.json", {});
  EXPECT_EQ(lesson.text.title, "Blocks and schedules");
  EXPECT_TRUE(
      contains(message_of<InputError>([&] { find_recording(lesson); }), "has no recording"));
}

TEST(LessonFolders, AShippedRecordingSpeaksTheLessonsPresentWords) {
  Lesson lesson = find_lesson("copies", {});
  lesson.text.question = "Reworded?";
  EXPECT_EQ(find_recording(lesson).lesson_text.value().question, "Reworded?");
}

TEST(LessonFolders, AFolderIsLeftEmptyAndIsRefusedUntilItHoldsARecording) {
  const TempFolder folder;
  const std::filesystem::path own = folder.path() / "week" / "one";
  prepare_recordings_folder(own);
  EXPECT_TRUE(is_empty(own));
  EXPECT_THROW(require_recordings(own), InputError);
  save_recording(MadeUpReport().passed(Backend::serial, 5).report(), own, "copies");
  EXPECT_NO_THROW(require_recordings(own));
  EXPECT_TRUE(load_report(recording_path(own, "copies")).recording);
}

TEST(LessonFolders, APlainReportPutThereIsShownAsARecording) {
  const TempFolder folder;
  folder.write("copies.recording.json",
               to_json(MadeUpReport().passed(Backend::serial, 5).report()));
  EXPECT_TRUE(find_recording(find_lesson("copies", {}), folder.path()).recording);
}

TEST(CodeOfAPlan, IsAMistakeBesideItsOriginalOrElseTheFirstAndTheLast) {
  const WorkloadCode& workload = find_workload("prime-count");
  const auto variant = [&](const char* level, Backend backend) {
    return workload.find_variant(level, backend);
  };
  Plan plan = quick_plan(workload, {9}, {Backend::serial, Backend::openmp, Backend::cuda});
  EXPECT_THAT(variants_to_show(workload, plan, 2), ElementsAre(variant("textbook", Backend::serial),
                                                               variant("textbook", Backend::cuda)));
  plan.levels = {"race"};
  EXPECT_THAT(variants_to_show(workload, plan, 3),
              ElementsAre(variant("textbook", Backend::openmp), variant("race", Backend::openmp)));
}

TEST(CodeOfAPlan, AStandaloneProgramHasThePlansSettings) {
  const auto program_for = [](const Plan& plan, const char* name) {
    return standalone_program(find_workload(plan.workload), plan, ProgramKind::cuda, name);
  };
  Plan plan = quick_plan(find_workload("matrix-add"), {5, 70, 9}, {});
  plan.threads = {3};
  plan.blocks = {{32, 4, true}};
  plan.options["data"] = {"random"};
  const std::string program = program_for(plan, "-o.cu");
  for (const char* part : {"problem_size = 70;", "cpu_threads = 3;", "block(32, 4);",
                           "chosen_data = \"random\";", " matrix-add.cu "}) {
    EXPECT_TRUE(contains(program, part));
  }
  plan = quick_plan(find_workload("square-search"), {5}, {});
  plan.options["target"] = {"-9223372036854775808"};
  EXPECT_TRUE(contains(program_for(plan, "a.cu"), "chosen_target = -9223372036854775807 - 1;"));
}

}  // namespace
}  // namespace speedlab::testing
