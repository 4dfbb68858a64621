// The window, started on the settings and the history that version 1.0.0's window left.
#include "compute/formats/report_fields.hpp"
#include "tests/support/release_samples.hpp"
#include "tests/ui/window_fixture.hpp"

namespace speedlab {
namespace {

class AfterAnUpdate : public WindowTest {
 protected:
  AfterAnUpdate() {
    window.reset();
    settings.reset();
    namespace fs = std::filesystem;
    const fs::path own = folder.filePath("speedlab.ini").toStdString();
    fs::copy(testing::release_sample("speedlab.ini"), own, fs::copy_options::overwrite_existing);
    fs::permissions(own, fs::perms::owner_read | fs::perms::owner_write);
    fs::copy(testing::release_sample("history"), history_folder());
    older = std::make_unique<QSettings>(folder.filePath("older.ini"), QSettings::IniFormat);
    fs::copy(own, older->fileName().toStdString());
    older->sync();
    reopen();
  }

  std::unique_ptr<QSettings> older;
};

TEST_F(AfterAnUpdate, TheFormAndTheSavedMachineAreAsTheyWereLeft) {
  EXPECT_EQ(window->controller().launcher(), (Launcher{"Lab, room 2", "env OMP_WAIT_POLICY=passive",
                                                       "~/speedlab/bin/speedlab-cli"}));
  const nlohmann::json facts =
      nlohmann::json::parse(older->value("machines/1/facts").toString().toStdString());
  const Machine& machine = window->controller().machine();
  EXPECT_EQ(machine.far_memory, facts["free_memory"].get<Index>());
  testing::expect_all_kept(facts["context"], context_json({"", machine, {}, {}}));

  EXPECT_EQ(find<QComboBox>("workload").currentText(), "Matrix add");
  EXPECT_EQ(find<QComboBox>("size").currentText(), "20, 40");
  EXPECT_EQ(find<QComboBox>("threads").currentText(), "3");
  EXPECT_EQ(find<QComboBox>("runs").currentText(), "2");
  EXPECT_EQ(find<QComboBox>("option-data").currentText(), "random");
  EXPECT_TRUE(find<QAbstractButton>("tuned").isChecked());
  EXPECT_TRUE(find<QAction>("theme-light").isChecked());
}

TEST_F(AfterAnUpdate, ClosingTheWindowKeepsEverySetting) {
  reopen();
  ASSERT_GT(older->allKeys().size(), 15);
  for (const QString& key : older->allKeys()) {
    // These two follow the screen, which is another one here.
    if (key == "window/geometry" || key == "window/side") {
      EXPECT_TRUE(settings->contains(key)) << key.toStdString();
    } else {
      EXPECT_EQ(settings->value(key).toString().toStdString(),
                older->value(key).toString().toStdString())
          << key.toStdString();
    }
  }
}

TEST_F(AfterAnUpdate, TheHistoryIsListedAndDrawn) {
  auto& list = find<QTreeView>("history");
  ASSERT_EQ(list.model()->rowCount(), 2);
  const QModelIndex newest = list.model()->index(0, 0);
  EXPECT_TRUE(eventually([&] { return newest.data() == "Tuesday's class"; }));
  list.setFocus();
  QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualRect(newest).center());
  EXPECT_EQ(shown().machine.host, "Lab, room 2");
  EXPECT_EQ(cell(0, "Check"), "Test PASSED");
}

}  // namespace
}  // namespace speedlab
