#include "compute/session/lessons.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "compute/analysis/labels.hpp"
#include "compute/analysis/results_table.hpp"
#include "compute/base/errors.hpp"
#include "compute/formats/lesson_json.hpp"
#include "compute/formats/report_json.hpp"
#include "tests/support/made_up_report.hpp"
#include "tests/support/temp_folder.hpp"
#include "tests/support/text.hpp"

namespace speedlab::testing {
namespace {

CpuInfo teachers_cpu() { return made_up_machine().cpu; }

Lesson sample_lesson() {
  return load_lesson(SPEEDLAB_SAMPLES "/lesson-1.lesson.json", teachers_cpu());
}

std::string refusal_of_plan(const std::string& plan) {
  return message_of<InputError>([&] {
    parse_lesson(R"({"speedlab_lesson": 1, "title": "T", "plan": {)" + plan + "}}", teachers_cpu());
  });
}

TEST(LessonFile, Format1OpensWhole) {
  const Lesson lesson = sample_lesson();
  EXPECT_EQ(lesson.text, (LessonText{"Blocks and schedules", "Which matters more?",
                                     "It depends on the machine.", View::scaling}));
  EXPECT_EQ(lesson.plan, (Plan{"prime-count",
                               {{"schedule", {"static", "guided"}}},
                               {1000, 2000, 4000},
                               {2, 3},
                               {{16, 16, true}, {32}},
                               {Backend::openmp, Backend::cuda},
                               {"textbook", "race"},
                               3,
                               Seconds(2.5),
                               0,
                               true}));
}

TEST(LessonFile, ComesBackAsItWasSavedEvenThroughNotepad) {
  Lesson lesson = sample_lesson();
  lesson.text.title = "=1+1 <b>\"naïve\" \\ ✓";
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : to_json(lesson, teachers_cpu())) {
    saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  }
  const Lesson read = parse_lesson(saved, teachers_cpu());
  EXPECT_EQ(read.text, lesson.text);
  EXPECT_EQ(read.plan, lesson.plan);
}

TEST(LessonFile, EveryCoreMeansTheStudentsCores) {
  Lesson lesson = sample_lesson();
  lesson.plan.threads = {teachers_cpu().allowed_cores};
  CpuInfo students = teachers_cpu();
  students.allowed_cores = 2;
  EXPECT_EQ(parse_lesson(to_json(lesson, teachers_cpu()), students).plan.threads, std::vector{2});
}

TEST(LessonFile, ARefusalNamesTheField) {
  EXPECT_TRUE(contains(refusal_of_plan(""), "plan.workload"));
  const std::string start = R"("workload": "matrix-add", )";
  for (const auto& [fault, field] : std::vector<std::pair<std::string, std::string>>{
           {R"("sizes": [0])", "plan.sizes"},
           {R"("threads": "many")", "plan.threads"},
           {R"("blocks": ["64x64"])", "plan.blocks"},
           {R"("options": {"data": ["cursed"]})", "plan.options.data"}}) {
    EXPECT_TRUE(contains(refusal_of_plan(start + fault), field));
  }
  EXPECT_TRUE(contains(
      message_of<InputError>([] { parse_lesson(R"({"speedlab_lesson": 3})", teachers_cpu()); }),
      "newer"));
}

TEST(LessonFile, AnyDamageGivesARefusalOrALessonThatCanBeSaved) {
  const std::string whole = to_json(sample_lesson(), teachers_cpu());
  const std::string letters = "{}[]\",:0129-.ex \xFF";
  std::mt19937 random(5);
  int refused = 0;
  for (int round = 0; round < 300; ++round) {
    std::string text = whole;
    text.replace(random() % text.size(), random() % 3, 1, letters[random() % letters.size()]);
    try {
      const Lesson lesson = parse_lesson(text, teachers_cpu());
      EXPECT_EQ(parse_lesson(to_json(lesson, teachers_cpu()), teachers_cpu()).plan, lesson.plan);
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 100);
  EXPECT_LT(refused, 300);
}

TEST(Recordings, EachLessonHasOneOfItsOwnPlanFromAGpuMachine) {
  ASSERT_GE(built_in_lessons({}).size(), 13U);
  for (const Lesson& listed : built_in_lessons({})) {
    SCOPED_TRACE(listed.name);
    const Report report = find_recording(listed);
    EXPECT_EQ(report.plan, plan_to_record(find_lesson(listed.name, report.machine.cpu)));
    EXPECT_NE(report.gpu(), nullptr);
    for (const Result& result : report.results) {
      const bool mistake =
          find_workload(report.plan.workload).find_level(result.job.level)->mistake;
      EXPECT_EQ(result.status() == Status::passed, !mistake) << result.message;
      EXPECT_EQ(result.trace.has_value(), !mistake);
    }
  }
}

TEST(Recordings, ATeachersOwnComeFirstAndEveryExportSaysWhatItIs) {
  const TempFolder folder;
  save_recording(MadeUpReport().passed(Backend::serial, 5).report(), folder.path(), "copies");
  const Report own = find_recording(find_lesson("copies", {}), folder.path());
  for (const std::string& text : {origin_label(own), report_csv(own), report_markdown(own)}) {
    EXPECT_TRUE(contains(text, "Recorded") || contains(text, ",recording")) << text;
    EXPECT_TRUE(contains(text, "2025"));
    EXPECT_TRUE(contains(text, "GPU"));
  }
  EXPECT_NE(find_recording(find_lesson("race", {}), folder.path()).date, own.date);
}

}  // namespace
}  // namespace speedlab::testing
