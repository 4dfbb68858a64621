#include "ui/window/lessons_place.hpp"

namespace speedlab {

LessonsPlace::LessonsPlace(const WindowParts& parts, LessonActions&, LectureActions&, CodeActions&)
    : parts_(parts) {}

}  // namespace speedlab
