// No window, question or export loses the user's text.
#include <QListWidget>
#include <QProcess>

#include "compute/formats/report_json.hpp"
#include "tests/ui/own_code_fixture.hpp"

namespace speedlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// The open files of two windows, which share their settings and their drafts.
class TwoWindows : public ::testing::Test {
 protected:
  TwoWindows() {
    write_file(path.toStdString(), "saved");
    first.open(path);
    first.edit(path, "early");
    first.keep_drafts();
    second.restore();
  }

  [[nodiscard]] std::string text_at_next_start() {
    OpenFiles next(settings, drafts);
    return next.find(next.open(path))->text;
  }

  QTemporaryDir folder;
  QString path = folder.filePath("a.cpp");
  std::filesystem::path drafts = folder.filePath("drafts").toStdString();
  QSettings settings{folder.filePath("speedlab.ini"), QSettings::IniFormat};
  OpenFiles first{settings, drafts};
  OpenFiles second{settings, drafts};
};

TEST_F(TwoWindows, TheNewestTextSurvivesWhicheverClosesLast) {
  ASSERT_EQ(second.find(path)->text, "early");
  first.edit(path, "later");
  first.keep_drafts();
  second.keep_drafts();
  EXPECT_EQ(text_at_next_start(), "later");
  first.edit(path, "latest");
  second.keep_drafts();
  first.keep_drafts();
  EXPECT_EQ(text_at_next_start(), "latest");
  EXPECT_THAT(QDir(folder.path()).entryList({"*unsaved*"}), IsEmpty());
}

TEST_F(TwoWindows, SavingOrDiscardingInTheOtherKeepsTheNewestText) {
  first.edit(path, "later");
  first.keep_drafts();
  second.discard(path);
  EXPECT_EQ(text_at_next_start(), "later");
  second.close(path);
  second.open(path);
  first.edit(path, "latest");
  first.keep_drafts();
  second.save(path);
  EXPECT_EQ(content_of(path), "latest");
}

TEST_F(TwoWindows, TypingInBothKeepsBothTexts) {
  first.edit(path, "of the first");
  first.keep_drafts();
  second.edit(path, "of the second");
  second.keep_drafts();
  first.keep_drafts();
  EXPECT_EQ(text_at_next_start(), "of the second");
  EXPECT_EQ(content_of(folder.filePath("a (unsaved 1).cpp")), "of the first");
}

class NothingLost : public OwnCodeTest {
 protected:
  /// Root may write to a read-only file, so this one loses its folder.
  void type_in_unwritable_file() const {
    drop(write("gone/a.cpp", "// one\n"));
    retype("a.cpp", "one", "two");
    ASSERT_TRUE(QDir(folder.filePath("gone")).removeRecursively());
  }

  [[nodiscard]] QListWidget& listed() const { return find<QListWidget>("your-files"); }

  static void reply(const QString& button) {
    answer(button);
    lay_out();
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  }
};

TEST_F(NothingLost, ClosingATabAsks) {
  const QString path = write("a.cpp", "// one\n");
  const auto close_edited = [&] {
    drop(path);
    retype("a.cpp", "one", "two");
    find<QAction>("close-code").trigger();
    EXPECT_EQ(next_message(), "Save your changes to a.cpp before it closes?");
  };
  close_edited();
  photograph(*QApplication::activeModalWidget(), "close-question");
  EXPECT_EQ(take_messages().size(), 1U);  // Cancel.
  EXPECT_EQ(source("a.cpp"), "// two\n");
  find<QAction>("close-code").trigger();
  reply("discard-changes");
  EXPECT_EQ(listed().count(), 0);
  EXPECT_EQ(content_of(path), "// one\n");
  close_edited();
  reply("save-file");
  EXPECT_EQ(listed().count(), 0);
  EXPECT_EQ(content_of(path), "// two\n");
}

TEST_F(NothingLost, AFileThatCannotBeSavedHoldsUpNoOtherRun) {
  type_in_unwritable_file();
  listed().item(0)->setCheckState(Qt::Unchecked);
  run_to_end();
  EXPECT_THAT(take_messages(), IsEmpty());
  EXPECT_EQ(shown().results.at(0).status(), Status::passed);
  EXPECT_EQ(source("a.cpp"), "// two\n");
}

TEST_F(NothingLost, ItsOwnRunOffersDiscardAndSaveAs) {
  type_in_unwritable_file();
  click("run");
  EXPECT_THAT(next_message(), HasSubstr("Your changes to a.cpp are not saved."));
  photograph(*QApplication::activeModalWidget(), "unwritable-question");
  EXPECT_FALSE(window->controller().is_running());
  reply("discard-changes");
  EXPECT_EQ(source("a.cpp"), "// one\n");

  retype("a.cpp", "one", "three");
  click("run");
  answer("save-file-as");
  answer_file_dialog(folder.filePath("b.cpp"));
  lay_out();
  EXPECT_EQ(content_of(folder.filePath("b.cpp")), "// three\n");
  ASSERT_EQ(listed().count(), 1);
  EXPECT_EQ(listed().item(0)->text(), "b.cpp");
  EXPECT_EQ(listed().item(0)->checkState(), Qt::Checked);
}

TEST_F(NothingLost, NoExportReplacesAFileThatTheWindowReads) {
  const std::string report = to_json(testing::MadeUpReport().passed(Backend::serial, 8).report());
  drop(write("run.json", report));
  write("add.h", "// header\n");
  drop(write("a.cpp", "#include \"add.h\"\n"));
  ASSERT_TRUE(QImage(8, 8, QImage::Format_Grayscale8).save(folder.filePath("photo.png")));
  const std::string photo = content_of(folder.filePath("photo.png"));
  drop(folder.filePath("photo.png"));
  QFile::link("add.h", folder.filePath("table.csv"));
  QFile::link("run.json", folder.filePath("page.html"));
  for (const auto& [action, name] : {std::pair{"export-csv", "table.csv"},
                                     {"handout-html", "page.html"},
                                     {"export-standalone-cpp", "a.cpp"},
                                     {"export-png", "photo.png"}}) {
    with_file(action, folder.filePath(name));
    EXPECT_THAT(take_messages(), ElementsAre(HasSubstr("would replace it"))) << action;
  }
  EXPECT_EQ(content_of(folder.filePath("add.h")), "// header\n");
  EXPECT_EQ(content_of(folder.filePath("a.cpp")), "#include \"add.h\"\n");
  EXPECT_EQ(content_of(folder.filePath("run.json")), report);
  EXPECT_EQ(content_of(folder.filePath("photo.png")), photo);
  with_file("save-report", folder.filePath("run.json"));
  EXPECT_THAT(take_messages(), IsEmpty());
}

TEST_F(NothingLost, NoPictureOrHandoutOfTheProgramReplacesAnInput) {
  write("a.cpp", right_sum);
  write("run.json", to_json(testing::MadeUpReport().passed(Backend::serial, 8).report()));
  ASSERT_TRUE(QImage(8, 8, QImage::Format_Grayscale8).save(folder.filePath("photo.png")));
  for (const QStringList& arguments :
       {QStringList{"blur", "--image", "photo.png", "--png", "photo.png"},
        {"matrix-add", "--code", "a.cpp", "--handout", "a.cpp"},
        {"run.json", "--worksheet", "./run.json"}}) {
    const std::string before = content_of(folder.filePath(arguments.back()));
    QProcess program;
    program.setWorkingDirectory(folder.path());
    program.start(QCoreApplication::applicationDirPath() + "/speedlab", arguments);
    ASSERT_TRUE(program.waitForFinished(120'000));
    EXPECT_EQ(program.exitCode(), 2);
    EXPECT_THAT(program.readAllStandardError().toStdString(), HasSubstr("would replace it"));
    EXPECT_EQ(content_of(folder.filePath(arguments.back())), before);
  }
}

}  // namespace
}  // namespace speedlab
