#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <random>

#include "compute/marking/uploads/filled_sheet.hpp"
#include "compute/marking/uploads/gradescope.hpp"

namespace speedlab {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::ThrowsMessage;

Mark graded(const std::string& student, const std::string& id, double points) {
  Mark mark{.student = student, .status = Status::passed, .id = id, .page = student + ".html"};
  mark.score.earned = points;
  return mark;
}

Gradebook out_of_eight(std::vector<Mark> marks) { return {"Lab", "", "", std::move(marks), 8}; }

GradeSheet worksheet_of(const std::string& text, const std::string& column = "") {
  return read_moodle_worksheet(SavedSheet(text), column);
}

/// A table of awkward cells, and its text as some program might save it.
struct RandomSheet {
  explicit RandomSheet(unsigned seed) : random(seed), separator(",;\t"[pick(3)]) {
    const std::size_t columns = 4 + pick(5);
    cells.resize(1 + pick(6));
    for (std::size_t row = 0; row < cells.size(); ++row) {
      saved.emplace_back();
      for (std::size_t column = 0; column < columns; ++column) {
        cells[row].push_back(row == 0 ? "Heading " + std::to_string(column) : any_text());
        saved[row].push_back(spelling_of(cells[row].back()));
      }
    }
  }

  std::size_t pick(std::size_t count) { return random() % count; }

  std::string any_text() {
    const std::array pieces{"a", " ", ",", ";", "\t", "\"", "\n", "\r\n", "é", "\xE9", "=1", "7,5"};
    std::string text;
    for (std::size_t left = pick(5); left > 0; --left) text += pieces.at(pick(pieces.size()));
    return text;
  }

  std::string spelling_of(const std::string& text) {
    if (text.find_first_of({separator, '"', '\r', '\n'}) == std::string::npos && pick(2) == 0)
      return text;
    std::string quoted = "\"";
    for (const char letter : text) quoted.append(letter == '"' ? 2 : 1, letter);
    return quoted + '"';
  }

  [[nodiscard]] std::string text() const {
    std::string whole = start;
    for (const auto& row : saved) {
      for (const std::string& cell : row)
        whole += cell + (&cell == &row.back() ? "" : std::string{separator});
      if (&row != &saved.back() || ends_its_last_line) whole += ending;
    }
    return whole;
  }

  std::mt19937 random;
  char separator;
  std::string start = pick(2) == 0 ? "" : "\xEF\xBB\xBF";
  std::string ending = std::array{"\n", "\r\n", "\r"}.at(pick(3));
  bool ends_its_last_line = pick(2) == 0;
  std::vector<std::vector<std::string>> cells;
  std::vector<std::vector<std::string>> saved;
};

std::vector<std::vector<std::string>> all_cells_of(const SavedSheet& sheet) {
  std::vector<std::vector<std::string>> cells(sheet.rows());
  for (std::size_t row = 0; row < sheet.rows(); ++row) {
    for (std::size_t column = 0; column < sheet.columns(); ++column)
      cells[row].push_back(sheet.cell(row, column));
  }
  return cells;
}

TEST(SavedSheets, AnySheetComesBackByteForByteButForTheCellThatWasSet) {
  for (unsigned seed = 0; seed < 1000; ++seed) {
    SCOPED_TRACE(seed);
    RandomSheet made(seed);
    SavedSheet sheet(made.text());
    ASSERT_EQ(all_cells_of(sheet), made.cells);
    ASSERT_EQ(sheet.text(), made.text());
    ASSERT_EQ(all_cells_of(SavedSheet(sheet.text(','))), made.cells);
    if (sheet.rows() == 1) continue;

    const std::size_t row = 1 + made.pick(sheet.rows() - 1);
    const std::size_t column = made.pick(sheet.columns());
    sheet.set(row, column, made.saved[row][column] = "7.5");
    ASSERT_EQ(sheet.text(), made.text());
    sheet.set(row, column, made.cells[row][column] = made.any_text());
    ASSERT_EQ(all_cells_of(SavedSheet(sheet.text())), made.cells);
  }
}

TEST(SavedSheets, ATitleIsLeftOutUtf16IsReadAndDamageNamesItsLine) {
  EXPECT_EQ(SavedSheet("sep=;\nWeek 3;;;\na;b;c;d\n1,5;2;3;4\n").text(), "a;b;c;d\n1,5;2;3;4\n");
  EXPECT_EQ(SavedSheet(std::string("\xFF\xFE\xE9\0\t\0b\0\t\0c\0\t\0d\0", 16)).cell(0, 0), "é");
  EXPECT_THAT([] { return SavedSheet("a,b,c,d\n\"1\n\",2,3,4\n1,\"2\n"); },
              ThrowsMessage<InputError>(HasSubstr("Line 4 opens a quote")));
  EXPECT_THAT([] { return SavedSheet("a,b,c,d\n1,2,3,4,5\n"); },
              ThrowsMessage<InputError>(HasSubstr("Line 2 has 5 cells")));
}

TEST(MoodleWorksheets, GradesAreScaledAndEverybodyWithoutOneIsNamed) {
  const std::string headings =
      "Identifier,\"Full name\",\"Email address\",Status,Grade,\"Maximum grade\","
      "\"Grade can be changed\",\"Last modified (grade)\",\"Feedback comments\"\n";
  const std::string others =
      "\"Participant 2\",\"Bo Ek\",bo@x.org,Submitted,,20.00,Yes,-,\n"
      "\"Participant 3\",\"Cy Oh\",cy@x.org,\"No submission\",,20.00,Yes,-,\n"
      "\"Participant 4\",\"Di Wu\",di@x.org,Submitted,3.00,20.00,No,-,\n";
  const auto text = [&](const char* ada, const char* comment, const char* eve) {
    return headings + R"("Participant 1","Ada_Li",ada@x.org,Submitted,)" + ada + ",20.00,Yes,-," +
           comment + "\n" + others + R"("Participant 5","Eve Ng",ng5@x.org,Submitted,)" + eve +
           ",20.00,Yes,-,\n";
  };
  Gradebook marks =
      out_of_eight({graded("Ada Li", "1", 3), graded("Bo Ek", "2", 8), graded("Di Wu", "4", 8),
                    graded("ng5", "", 9), graded("Zed", "3", 8)});
  marks.marks[0].comment = "=1 <b>,\nx";
  marks.marks[1].status = Status::unavailable;

  const FilledSheet filled = fill_in_grades(worksheet_of(text("", "Seen.", "1.00")), marks);
  EXPECT_EQ(filled.text, text("7.5", "\"Seen.<p>=1 &#60;b&#62;,<br>x</p>\"", "20"));
  EXPECT_THAT(filled.pages, ElementsAre(Key("Ada Li_1_assignsubmission_file_/feedback.html"),
                                        Key("Eve Ng_5_assignsubmission_file_/feedback.html")));
  EXPECT_THAT(
      filled.notes,
      ElementsAre(HasSubstr("cut to it: Eve Ng"), HasSubstr("so no grade: Bo Ek"),
                  HasSubstr("Eve Ng (1.00, now 20)"), HasSubstr("surely theirs: Zed"),
                  HasSubstr("no submission, so no grade: Cy Oh"), HasSubstr("it was: Di Wu")));
  EXPECT_EQ(fill_in_grades(worksheet_of(filled.text), marks).text, filled.text);
  EXPECT_THROW(fill_in_grades(worksheet_of(filled.text), out_of_eight({graded("Ada Li", "9", 1)})),
               InputError);
}

TEST(MoodleWorksheets, AGroupSharesItsGradeWhateverItsNumberAndADecimalCommaStays) {
  const auto text = [](const std::string& red) {
    return "ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung\r\n"
           "Teilnehmer/in7;Jo Blau;Abgegeben - Verlängert bis: 3. Mai, 10:00;Blau;;10,00\r\n"
           "Teilnehmer/in8;Ada Li;Abgegeben - 2 Stunden zu spät;Rot;" +
           red +
           ";10,00\r\n"
           "Teilnehmer/in9;Bo Ek;Abgegeben - 2 tuntia myöhässä;Rot;" +
           red + ";10,00\r\n";
  };
  const GradeSheet sheet = worksheet_of(text(""));
  EXPECT_EQ(fill_in_grades(sheet, out_of_eight({graded("Rot", "7", 3)})).text, text("3,75"));
  EXPECT_EQ(sheet.students[0].lateness, ListedStudent::Lateness::in_time);
  EXPECT_EQ(sheet.students[1].lateness, ListedStudent::Lateness::late);
  EXPECT_EQ(sheet.students[2].lateness, ListedStudent::Lateness::unclear);
}

TEST(MoodleWorksheets, UnknownHeadingsGoByTheColumnsOrderAndADoubtIsAsked) {
  EXPECT_EQ(
      worksheet_of("Tunniste,Nimi,Tila,Arvosana,Enintään\nOsallistuja 1,Ada,Ok,,5\n").grade_column,
      3);
  const std::string twice =
      "A,Nimi,Laitos,Vuosi,Tila,Arvosana,Enintään\nOsallistuja 1,Ada,,2,Ok,,5\n";
  EXPECT_THROW(worksheet_of(twice), ColumnQuestion);
  EXPECT_EQ(worksheet_of(twice, "arvosana").grade_column, 5);
  EXPECT_THAT(
      [] { worksheet_of("Identifier,Status,Grade,Scale\nParticipant 1,Ok,,\"Bad\nGood\"\n"); },
      ThrowsMessage<InputError>(HasSubstr("not Scale")));
}

TEST(CanvasExports, OneAssignmentIsFilledInAndTheExtraRowsAndExcusesStay) {
  const auto text = [](const std::string& ada, const std::string& bo) {
    return "Student,ID,SIS Login ID,Section,Quiz (11),Lab 3 (12),Current Score (2026)\n"
           ",,,,,Manual Posting,\n"
           "    Points Possible,,,,5.00,\"1,000.00\",(read only)\n"
           "\"Li, Ada\",81,ali,A,4.00," +
           ada +
           ",80.00\n"
           "\"Ek, Bo\",82,bek,A,," +
           bo +
           ",\n"
           "\"Oh, Cy\",83,coh,A,,EX,\n";
  };
  try {
    read_canvas_export(SavedSheet(text("", "")), "");
    ADD_FAILURE() << "It did not ask.";
  } catch (const ColumnQuestion& question) {
    EXPECT_THAT(question.headings, ElementsAre("Quiz (11)", "Lab 3 (12)"));
  }
  const Gradebook marks =
      out_of_eight({graded("redteam", "81", 0.5), graded("Bo Ek", "", 0), graded("ohcy", "83", 8)});
  const SavedSheet with_tabs(SavedSheet(text("", "")).text('\t'));
  for (const char* column : {"lab 3", "12", "Lab 3 (12)"}) {
    const FilledSheet filled = fill_in_grades(read_canvas_export(with_tabs, column), marks);
    EXPECT_EQ(filled.text, text("62.5", "0"));
    EXPECT_THAT(filled.notes, Contains(HasSubstr("left as it was: Oh, Cy")));
  }
}

TEST(GradescopeResults, AHiddenCaseWaitsForThePublishingAndADoubtLeavesNoScore) {
  Mark mark = graded("Ada", "", 2);
  mark.score.cases = {{"wide", false, CaseOutcome::End::right, "", 2, 2},
                      {"Hidden case 1", true, CaseOutcome::End::wrong, "", 0, 6}};
  const auto results = [&] {
    return nlohmann::json::parse(gradescope_results(out_of_eight({}), mark, nullptr));
  };
  EXPECT_EQ(results()["score"], 2);
  EXPECT_EQ(results()["tests"][0]["visibility"], "visible");
  EXPECT_EQ(results()["tests"][1]["visibility"], "after_published");
  EXPECT_EQ(results()["tests"][1]["max_score"], 6);
  mark.score.doubt = "Its points for speed need a GPU.";
  EXPECT_FALSE(results().contains("score"));
  EXPECT_FALSE(results()["tests"][0].contains("score"));
}

TEST(GradescopeResults, LatenessAllowsForZonesAndExtensions) {
  const auto is_late = [](const std::string& created, const std::string& users) {
    return is_late_in_gradescope(R"({"assignment": {"due_date": "2026-07-31T23:00:00.000000-07:00"},
        "previous_submissions": [{"score": 1}], "created_at": ")" +
                                 created + R"(", "users": )" + users + "}");
  };
  EXPECT_FALSE(is_late("2026-08-01T06:00:59.9Z", "[{}]"));
  EXPECT_TRUE(is_late("2026-08-01T08:01:00+02:00", "[{}]"));
  EXPECT_FALSE(
      is_late("2026-08-02T00:00:00Z", R"([{"assignment": {"due_date": "2026-08-03T00:00:00Z"}}])"));
  EXPECT_THROW(is_late("yesterday", "[]"), InputError);
}

}  // namespace
}  // namespace speedlab
