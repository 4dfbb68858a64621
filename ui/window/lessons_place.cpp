#include "ui/window/lessons_place.hpp"

#include <algorithm>

#include "compute/code/starters.hpp"
#include "compute/session/lessons.hpp"
#include "ui/charts/message_plot.hpp"
#include "ui/common/messages.hpp"
#include "ui/panels/lessons/course_page.hpp"
#include "ui/panels/lessons/study_page.hpp"

namespace speedlab {

LessonsPlace::LessonsPlace(const WindowParts& parts, LessonActions& lessons,
                           LectureActions& lectures, CodeActions& code)
    : parts_(parts),
      lessons_(lessons),
      lectures_(lectures),
      code_(code),
      progress_(parts.settings) {
  connect(&parts.places, &PlaceBar::place_changed, this, [this](WindowPlace place) {
    Q_EMIT exhibit_changed();
    if (place != WindowPlace::lessons) return;
    if (page_ == nullptr) {
      show_course();
      return;
    }
    page_->setFocus();
  });
  connect(&lessons, &LessonActions::study_wanted, this, &LessonsPlace::study);
  // A run takes its plan from the form. Once it has started, the student gets the form back.
  connect(&parts.controller, &RunController::started, this, [this] {
    if (std::exchange(borrows_form_, false)) parts_.form.give_back();
  });
}

std::optional<Exhibit> LessonsPlace::exhibit() const {
  if (parts_.places.place() != WindowPlace::lessons) return std::nullopt;
  if (page_ == nullptr) return Exhibit{plot_slide("Open a lesson to show it here.", "", "")};
  return page_->exhibit();
}

void LessonsPlace::show_course() {
  if (course_ == nullptr) {
    course_ = new CoursePage(
        lessons_.course(), progress_,
        [this](const Lesson& lesson) { return lessons_.recording_of(lesson); },
        QList{&lectures_.give_action()} + lessons_.recording_actions());
    parts_.places.layout_of(WindowPlace::lessons).addWidget(course_);
    connect(course_, &CoursePage::chosen, this, &LessonsPlace::study_built_in);
    connect(course_, &CoursePage::file_wanted, &lessons_, &LessonActions::ask_for_file);
    connect(&lessons_, &LessonActions::recordings_changed, course_, &CoursePage::load_thumbnails);
  }
  close_lesson();
  course_->show();
  course_->setFocus();
}

void LessonsPlace::close_lesson() {
  if (page_ == nullptr) return;
  page_->cancel_run();
  // Its button may be in the middle of a click, so the page is only taken out of the window here.
  page_->hide();
  page_->setParent(nullptr);
  parts_.controller.disconnect(page_);
  std::exchange(page_, nullptr)->deleteLater();
  Q_EMIT exhibit_changed();
}

void LessonsPlace::study_built_in(const std::string& name) {
  const std::vector<Lesson> course = lessons_.course();
  study(*std::ranges::find(course, name, &Lesson::name));
}

std::shared_ptr<const Report> LessonsPlace::recording_of(const Lesson& lesson) const {
  std::shared_ptr<const Report> recording;
  if (has_recording(lesson)) {
    showing_errors(&parts_.window, [&] {
      recording = std::make_shared<const Report>(lessons_.recording_of(lesson));
    });
  }
  return recording;
}

void LessonsPlace::study(const Lesson& lesson) {
  const std::vector<Lesson> course = lessons_.course();
  const auto place = std::ranges::find(course, lesson.name, &Lesson::name);
  const std::string next = course.end() - place > 1 ? place[1].name : "";
  close_lesson();
  if (course_ != nullptr) course_->hide();
  page_ = new StudyPage(lesson, recording_of(lesson), next.empty(), parts_.controller, progress_);
  parts_.places.layout_of(WindowPlace::lessons).addWidget(page_);
  connect(page_, &StudyPage::course_wanted, this, &LessonsPlace::show_course);
  connect(page_, &StudyPage::next_lesson_wanted, this, [this, next] { study_built_in(next); });
  connect(page_, &StudyPage::refreshed, this, &LessonsPlace::exhibit_changed);
  connect(page_, &StudyPage::run_wanted, this, &LessonsPlace::run);
  connect(page_, &StudyPage::compare_wanted, this, &LessonsPlace::open_in_compare);
  connect(page_, &StudyPage::presentation_wanted, this,
          [this] { lectures_.give_lessons({page_->lesson()}); });
  connect(page_, &StudyPage::edit_wanted, this, [this](const Variant& variant) {
    showing_errors(&parts_.window, [&] {
      const WorkloadCode& workload =
          *parts_.controller.session().find_code(page_->lesson().plan.workload);
      code_.edit_copy(workload.id, variant.backend,
                      starter_code(workload, variant.level, variant.backend));
    });
  });
  page_->show();
  parts_.places.show_place(WindowPlace::lessons);
  page_->setFocus();
}

void LessonsPlace::run(const Lesson& lesson) {
  if (parts_.controller.is_running()) {
    confirm(&parts_.window, "Another run is under way. Cancel it, and run this lesson?", "&Run",
            [this, lesson] {
              parts_.controller.cancel();
              run(lesson);
            });
    return;
  }
  lessons_.begin(lesson);
  borrows_form_ = true;
  parts_.run(false);
  // A far machine that has yet to answer starts the run later. Otherwise it was refused.
  if (parts_.controller.knows_machine() && std::exchange(borrows_form_, false)) {
    show_note(&parts_.window,
              "The lesson cannot run now. A marking may be under way, or its plan may not suit "
              "this machine: Compare shows its form.");
  }
}

void LessonsPlace::open_in_compare() {
  const std::shared_ptr<const Report> results = page_->results();
  lessons_.begin(page_->lesson());
  parts_.places.show_place(WindowPlace::compare);
  if (results) parts_.shown.show(results);
}

}  // namespace speedlab
