// The window, started on the settings and the draft that version 1.1.0's window left.
#include <QListWidget>

#include "tests/support/release_samples.hpp"
#include "tests/ui/own_code_fixture.hpp"

namespace speedlab {
namespace {

class AfterTheSecondUpdate : public OwnCodeTest {
 protected:
  static QString sample(const std::string& name) {
    return QString::fromStdString(testing::release_sample(name, "1.1.0").string());
  }

  /// Moves the teacher's home folder into this test's.
  AfterTheSecondUpdate() {
    window.reset();
    settings.reset();
    write("mine.cpp", content_of(sample("mine.cpp")));
    for (const std::string name : {"lab.json", "reference.cpp"})
      write(QString::fromStdString("my-lab/" + name), content_of(sample("lab/" + name)));
    const std::string moved = QString::fromStdString(content_of(sample("speedlab.ini")))
                                  .replace("/home/teacher", folder.path())
                                  .toStdString();
    write("speedlab.ini", moved);
    write("older.ini", moved);
    reopen();
  }
};

TEST_F(AfterTheSecondUpdate, TheLabAndTheFilesAreOpenAsTheyWereLeft) {
  EXPECT_EQ(find<QComboBox>("workload").currentText(), "Lab: SAXPY");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "5,000");
  EXPECT_EQ(find<QLineEdit>("compiler-flags").text(), "-march=native");
  EXPECT_EQ(find<QListWidget>("your-files").item(0)->checkState(), Qt::Checked);
  EXPECT_EQ(source("mine.cpp"), content_of(sample("mine.cpp")));
  EXPECT_EQ(source("lab.json"), content_of(sample("lab/lab.json")));
}

TEST_F(AfterTheSecondUpdate, ClosingTheWindowKeepsEverySetting) {
  window->close();
  QSettings older(folder.filePath("older.ini"), QSettings::IniFormat);
  ASSERT_EQ(older.allKeys().size(), 15);
  for (const QString& key : older.allKeys()) {
    if (key == "window/geometry" || key == "window/side") continue;  // They follow the screen.
    const auto text_in = [&](const QSettings& file) {
      const QVariant value = file.value(key);
      return (value.toStringList().size() > 1 ? value.toStringList().join('|') : value.toString())
          .toStdString();
    };
    EXPECT_EQ(text_in(*settings), text_in(older)) << key.toStdString();
  }
}

TEST_F(AfterTheSecondUpdate, TheDraftIsFoundForItsFile) {
  const std::string saved = content_of(sample("mine.cpp"));
  const Drafts::Draft draft = Drafts(sample("drafts").toStdString(), {})
                                  .find({"/home/teacher/mine.cpp", saved, saved, ""})
                                  .value();
  EXPECT_EQ(draft.text, saved + "// not saved yet");
  EXPECT_FALSE(draft.is_of_other_text);
}

}  // namespace
}  // namespace speedlab
