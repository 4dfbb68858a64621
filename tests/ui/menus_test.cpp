// Walks the real menu bar, and chooses each command twice: at rest, and during a run.
#include <QClipboard>
#include <QImageReader>
#include <QTextBrowser>

#include "compute/code/starters.hpp"
#include "compute/formats/report_json.hpp"
#include "compute/platform/system.hpp"
#include "tests/ui/menu_fixture.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class Menus : public MenuWalk {
 protected:
  [[nodiscard]] std::map<QString, Entry> table() const {
    std::map<QString, Entry> all = file_menu();
    all.merge(run_and_history_menus());
    all.merge(edit_menu());
    all.merge(code_menu());
    all.merge(lessons_menu());
    all.merge(view_and_help_menus());
    return all;
  }

  [[nodiscard]] Trial writes(const QString& name, const std::string& sign) const {
    return [this, sign, path = folder.filePath(name)](QAction& action) {
      trigger_with(action, path);
      EXPECT_NE(content_of(path).find(sign), std::string::npos);
      QFile::remove(path);
    };
  }

  [[nodiscard]] Trial draws(QSize size) const {
    return [this, size, path = folder.filePath("chart.png")](QAction& action) {
      trigger_with(action, path);
      EXPECT_EQ(QImageReader(path).size(), size);
      QFile::remove(path);
    };
  }

  [[nodiscard]] std::map<QString, Entry> file_menu() const {
    const QString saved = file_with("old.json", to_json(old_run()));
    std::map<QString, Entry> menu{
        {"save-report", {writes("run.json", "\"context\"")}},
        {"export-png", {draws({1920, 1080})}},
        {"export-svg", {writes("chart.svg", "</svg>")}},
        {"export-pdf", {writes("chart.pdf", "%%EOF")}},
        {"export-csv", {writes("table.csv", ",serial,")}},
        {"export-markdown", {writes("table.md", "Serial")}},
        {"export-latex", {writes("table.tex", "longtable")}},
        {"handout-pdf", {writes("page.pdf", "%%EOF")}},
        {"handout-html", {writes("page.html", "Findings")}},
        {"worksheet-pdf", {writes("page.pdf", "%%EOF")}},
        {"worksheet-html", {writes("page.html", "Your guess")}},
        {"export-standalone", {writes("program.cu", "<<<")}},
        {"export-standalone-cpp", {writes("program.cpp", "#pragma omp")}}};
    for (const QSize size : {QSize(1024, 768), QSize(1280, 720), QSize(1920, 1080),
                             QSize(2560, 1440), QSize(3840, 2160)}) {
      menu[QString("PNG, %1 × %2…").arg(size.width()).arg(size.height())].trial = draws(size);
    }
    menu["copy-chart"].trial = [](QAction& action) {
      QApplication::clipboard()->clear();
      action.trigger();
      EXPECT_EQ(QApplication::clipboard()->image().size(), QSize(1920, 1080));
    };
    menu["copy-table"].trial = [](QAction& action) {
      QApplication::clipboard()->clear();
      action.trigger();
      EXPECT_TRUE(QApplication::clipboard()->text().contains("\tserial\t"));
    };
    share_a_window(menu);
    menu["open-report"].trial = [this, saved](QAction& action) {
      trigger_with(action, saved);
      EXPECT_EQ(cell(0, "Median"), "654 ms");
    };
    menu["compare-report"].trial = [this, saved](QAction& action) {
      trigger_with(action, saved);
      EXPECT_TRUE(comparing());
    };
    menu["stop-comparing"].trial = [this, saved](QAction& action) {
      with_file("compare-report", saved);
      action.trigger();
      EXPECT_FALSE(comparing());
    };
    menu["keep-previous"].trial = [this](QAction& action) {
      const bool before = find<QCheckBox>("keep-previous-box").isChecked();
      action.trigger();
      EXPECT_NE(find<QCheckBox>("keep-previous-box").isChecked(), before);
    };
    menu["Quit"] = {[this](QAction& action) {
                      action.trigger();
                      EXPECT_FALSE(window->isVisible());
                    },
                    true};
    return menu;
  }

  [[nodiscard]] std::map<QString, Entry> run_and_history_menus() const {
    std::map<QString, Entry> menu;
    menu["Run"].trial = menu["run-again"].trial = [this](QAction& action) {
      const int expected = rows() + (window->controller().is_running() ? 0 : 1);
      action.trigger();
      EXPECT_TRUE(window->controller().is_running());
      EXPECT_EQ(rows(), expected);
    };
    menu["Cancel"] = {[this](QAction& action) {
                        action.trigger();
                        EXPECT_FALSE(window->controller().is_running());
                        EXPECT_EQ(cell(0, "Check"), "Test PASSED");
                      },
                      true};
    menu["show-run"].trial = [this](QAction& action) {
      trigger_on_row(action, 1);
      EXPECT_EQ(cell(0, "Median"), "654 ms");
    };
    menu["compare-run"].trial = [this](QAction& action) {
      trigger_on_row(action, 1);
      EXPECT_TRUE(comparing());
    };
    menu["rename-run"].trial = [this](QAction& action) {
      trigger_on_row(action, 0);
      EXPECT_EQ(list().findChildren<QLineEdit*>().size(), 1);
    };
    menu["delete-run"].trial = [this](QAction& action) {
      const int before = rows();
      trigger_on_row(action, 0);
      answer("confirm");
      EXPECT_EQ(rows(), before - 1);
    };
    return menu;
  }

  [[nodiscard]] std::map<QString, Entry> lessons_menu() const {
    std::map<QString, Entry> menu;
    const auto begins = [this](const std::string& title, const Trial& choose) {
      return Entry{[this, title, choose](QAction& action) {
                     choose(action);
                     EXPECT_EQ(text_of("banner-title"), "Lesson · " + title);
                   },
                   true};
    };
    for (const Lesson& lesson : testing::built_in_lessons({})) {
      menu[QString::fromStdString("lesson-" + lesson.name)] =
          begins(lesson.text.title, &QAction::trigger);
    }
    share_a_window(menu);
    const QString edited = file_with(
        "edited.lesson.json",
        R"({"speedlab_lesson": 1, "title": "Edited", "plan": {"workload": "matrix-add"}})");
    menu["open-lesson"] =
        begins("Edited", [this, edited](QAction& action) { trigger_with(action, edited); });
    menu["save-lesson"] = begins("Mine", [this](QAction& action) {
      QTimer::singleShot(0, [this] {
        find<QLineEdit>("title").setText("Mine");
        answer_file_dialog(folder.filePath("mine 1.5"));
        find<QDialog>("lesson-text-dialog").accept();
      });
      action.trigger();
      EXPECT_TRUE(QFile::remove(folder.filePath("mine 1.5.lesson.json")));
    });
    menu["give-lecture"] = begins("More threads", [this](QAction& action) {
      QTimer::singleShot(0, [this] {
        find<QListWidget>("lecture-lessons").item(0)->setCheckState(Qt::Checked);
        find<QDialog>("lecture-dialog").accept();
      });
      action.trigger();
      EXPECT_TRUE(find<QWidget>("lecture").isVisible());
      find<QAction>("lesson-more-threads").trigger();  // Puts its recording away.
    });
    menu["record-lessons"].trial = [this](QAction& action) {
      trigger_with(action, folder.path());
      EXPECT_THAT(next_message(), HasSubstr("Record 27 lessons"));
      EXPECT_EQ(take_messages().size(), 1U);
    };
    menu["use-recordings"].trial = [this](QAction& action) {
      save_recording(old_run(), folder.path().toStdString(), "copies");
      trigger_with(action, folder.path());
      EXPECT_EQ(settings->value("lessons/recordings").toString(), folder.path());
    };
    menu["use-shipped-recordings"].trial = [this](QAction& action) {
      settings->setValue("lessons/recordings", folder.path());
      action.trigger();
      EXPECT_FALSE(settings->contains("lessons/recordings"));
    };
    return menu;
  }

  /// Each starts on "f(a, a)" above "g()", with the first "a" selected and "b" on the clipboard.
  [[nodiscard]] std::map<QString, Entry> edit_menu() const {
    using Edit = std::function<void(QAction&, CodeEditor&)>;
    std::map<QString, Entry> menu;
    const auto add = [&](const QString& name, const Edit& edit) {
      menu["edit-" + name].trial = [this, edit](QAction& action) {
        window->code().open(file_with("mine.cpp", "// mine\n"));
        auto& editor = dynamic_cast<CodeEditor&>(find<QWidget>("editor-mine.cpp"));
        editor.replace_text("f(a, a)\ng()");
        editor.select({2, 3});
        QApplication::clipboard()->setText("b");
        edit(action, editor);
      };
    };
    const auto gives = [](const QString& first_line, bool after_undo = false) -> Edit {
      return [=](QAction& action, CodeEditor& editor) {
        if (after_undo) editor.undo();
        action.trigger();
        EXPECT_EQ(editor.text(0).trimmed(), first_line);
      };
    };
    const auto selects = [this](TextSpan span) -> Edit {
      return [this, span](QAction& action, CodeEditor& editor) {
        find<QLineEdit>("find-text").setText("a");
        action.trigger();
        EXPECT_EQ(editor.selection(), span);
      };
    };
    const auto shows = [this](const QString& name) -> Edit {
      return [this, name](QAction& action, CodeEditor& /*editor*/) {
        action.trigger();
        EXPECT_TRUE(find<QWidget>(name).isVisible());
      };
    };
    const auto zooms = [this](int points) -> Edit {
      return [this, points](QAction& action, CodeEditor& editor) {
        window->code().place().pages().set_text_size(14);
        action.trigger();
        EXPECT_EQ(editor.text_size(), points);
      };
    };
    add("undo", [](QAction& action, CodeEditor& editor) {
      editor.removeSelectedText();
      action.trigger();
      EXPECT_EQ(editor.text(0), "f(a, a)\n");
    });
    add("redo", gives("f(a, a)", true));
    add("cut", gives("f(, a)"));
    add("paste", gives("f(b, a)"));
    add("comment", gives("// f(a, a)"));
    add("copy", [](QAction& action, CodeEditor& /*editor*/) {
      action.trigger();
      EXPECT_EQ(QApplication::clipboard()->text(), "a");
    });
    add("select-all", selects({0, 11}));
    add("find-next", selects({5, 6}));
    add("find-previous", selects({5, 6}));
    add("bracket", [](QAction& action, CodeEditor& editor) {
      editor.select({2, 2});
      action.trigger();
      EXPECT_EQ(editor.selection(), (TextSpan{6, 6}));
    });
    add("find", shows("find-text"));
    add("replace", shows("replace-text"));
    add("go-to-line", [this](QAction& action, CodeEditor& editor) {
      action.trigger();
      QTest::keyClicks(&find<QWidget>("line-number"), "99\r");
      EXPECT_EQ(editor.selection(), (TextSpan{8, 8}));
    });
    add("next-finding", shows("check mine.cpp-chart"));
    add("switch-side", [this](QAction& action, CodeEditor& /*editor*/) {
      action.trigger();
      EXPECT_TRUE(find<QWidget>("file-results").isAncestorOf(window->focusWidget()));
    });
    add("larger", zooms(15));
    add("smaller", zooms(13));
    add("usual-size", zooms(11));
    share_a_window(menu);
    return menu;
  }

  [[nodiscard]] std::map<QString, Entry> code_menu() const {
    const QString path = folder.filePath("mine.cpp");
    const auto open = [this, path] { window->code().open(file_with("mine.cpp", "// mine\n")); };
    const auto workload = [this] { return find<QComboBox>("workload").currentText(); };
    std::map<QString, Entry> menu;
    menu["open-code"].trial = [this](QAction& action) {
      trigger_with(action, file_with("mine.cpp", "// mine\n"));
      EXPECT_EQ(find<QListWidget>("your-files").count(), 1);
    };
    menu["new-code"].trial = [this](QAction& action) {
      action.trigger();
      EXPECT_TRUE(find<QWidget>("starter-create").isVisible());
    };
    menu["open-headers"].trial = [this](QAction& action) {
      std::ignore = file_with("mine.h", "// mine\n");
      window->code().open(file_with("mine.cpp", "#include \"mine.h\"\nvoid solve() {}\n"));
      action.trigger();
      EXPECT_TRUE(find<QWidget>("editor-mine.h").isVisible());
    };
    menu["save-code"].trial = [this, open, path](QAction& action) {
      open();
      QTest::keyClicks(&find<QWidget>("editor-mine.cpp"), "x");
      action.trigger();
      EXPECT_THAT(content_of(path), HasSubstr("x"));
    };
    menu["save-code-as"].trial = [this, open](QAction& action) {
      open();
      QFile::remove(folder.filePath("copy.cpp"));
      trigger_with(action, folder.filePath("copy.cpp"));
      EXPECT_EQ(content_of(folder.filePath("copy.cpp")), "// mine\n");
      find<QAction>("close-code").trigger();
      QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    };
    menu["hand-in"].trial = [this, open](QAction& action) {
      open();
      action.trigger();
      EXPECT_THAT(take_messages(), ::testing::ElementsAre(HasSubstr("has not passed")));
    };
    menu["close-code"].trial = [this, open](QAction& action) {
      open();
      action.trigger();
      EXPECT_EQ(find<QListWidget>("your-files").count(), 0);
      QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    };
    menu["check-code"].trial = [this, open](QAction& action) {
      EXPECT_NE(action.isEnabled(), GetParam());
      if (GetParam()) return;
      open();
      action.trigger();
      EXPECT_TRUE(QTest::qWaitFor([&] { return action.text() == "Chec&k"; }, 120'000));
      EXPECT_TRUE(find<QListWidget>("check-entries-mine.cpp")
                      .item(0)
                      ->text()
                      .contains("no function solve"));
    };
    menu["explain-code"].trial = [this](QAction& action) {
      EXPECT_NE(action.isEnabled(), GetParam());
      if (GetParam()) return;
      window->code().open(file_with("slow.cpp", "void solve() {}\n"));
      action.trigger();
      EXPECT_TRUE(window->why().is_running());
      action.trigger();
      EXPECT_FALSE(window->why().is_running());
      find<QAction>("close-code").trigger();
      QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    };
    menu["new-lab"].trial = [this, workload](QAction& action) {
      QDir(folder.filePath("new")).removeRecursively();
      trigger_with(action, folder.filePath("new"));
      EXPECT_TRUE(find<QLineEdit>("lab-title").isVisible());
      EXPECT_EQ(workload(), "Lab: SAXPY");
    };
    menu["edit-lab"].trial = [this](QAction& action) {
      window->code().open_lab("saxpy");
      action.trigger();
      EXPECT_TRUE(find<QLineEdit>("lab-title").isVisible());
      window->places().show_place(WindowPlace::compare);
    };
    menu["open-lab"].trial = [this, workload](QAction& action) {
      QDir(folder.filePath("pi")).removeRecursively();
      write_example_lab("pi", folder.filePath("pi").toStdString(), false);
      trigger_with(action, folder.filePath("pi"));
      EXPECT_TRUE(workload().startsWith("Lab: "));
    };
    for (const std::string& name : example_lab_names()) {
      menu[QString::fromStdString("example-" + name)].trial = [this, name](QAction& action) {
        action.trigger();
        EXPECT_EQ(find<QComboBox>("workload").currentData().toString().toStdString(),
                  "lab-" + name);
      };
    }
    menu["close-lab"].trial = [this, workload](QAction& action) {
      window->code().open_lab("saxpy");
      action.trigger();
      EXPECT_FALSE(workload().startsWith("Lab: "));
    };
    menu["export-autograder"].trial = [this](QAction& action) {
      window->code().close_lab();
      action.trigger();
      EXPECT_THAT(take_messages(), ::testing::ElementsAre(::testing::HasSubstr("Open the lab")));
    };
    menu["mark-class"].trial = [this](QAction& action) {
      action.trigger();
      EXPECT_TRUE(find<QLineEdit>("submissions").isVisible());
      window->places().show_place(WindowPlace::compare);
    };
    menu["open-earlier-marks"].trial = [this](QAction& action) {
      trigger_with(action, folder.path());
      EXPECT_TRUE(eventually(
          [&] { return text_of("marking-state").find("holds no marks") != std::string::npos; }));
      window->places().show_place(WindowPlace::compare);
    };
    share_a_window(menu);
    return menu;
  }

  [[nodiscard]] std::map<QString, Entry> view_and_help_menus() const {
    const auto projects = [this](const std::string& keys) -> Trial {
      return [this, keys](QAction& action) {
        window->show_report(old_run());
        action.trigger();
        EXPECT_TRUE(find<QWidget>("projector").isVisible());
        EXPECT_THAT(text_of("projector-keys"), HasSubstr(keys));
      };
    };
    const auto paints = [](const Theme& from, const Theme& to) -> Trial {
      return [from, to](QAction& action) {
        QApplication::setPalette(from.palette());
        action.trigger();
        EXPECT_EQ(QApplication::palette().base().color(), to.palette().base().color());
      };
    };
    const auto tells = [this](const std::string& words) -> Trial {
      return [this, words](QAction& action) {
        std::vector<std::string> told;
        QTimer::singleShot(0, [&] { told = take_messages(); });
        action.trigger();
        EXPECT_THAT(told, ElementsAre(HasSubstr(words)));
      };
    };
    const Trial changes_axis = [this](QAction& action) {
      window->show_view(View::times);
      window->show_report(old_run());
      QApplication::processEvents();
      const QImage before = find<QWidget>("times-chart").grab().toImage();
      action.trigger();
      EXPECT_FALSE(find<QWidget>("times-chart").grab().toImage() == before);
    };
    std::map<QString, Entry> menu{{"theme-system", {paints(Theme::dark(), Theme::light())}},
                                  {"theme-light", {paints(Theme::dark(), Theme::light())}},
                                  {"theme-dark", {paints(Theme::light(), Theme::dark())}},
                                  {"About Speedlab", {tells("GPL")}}};
    share_a_window(menu);
    for (const auto& [name, title] :
         {std::pair{"help", "Manual"}, std::pair{"help-glossary", "Glossary"},
          std::pair{"help-keys", "Keys"}}) {
      menu[name].shares_window = true;
      menu[name].trial = [this, start = QString(title)](QAction& action) {
        window->places().show_place(WindowPlace::compare);
        action.trigger();
        EXPECT_TRUE(find<QTextBrowser>("help-page").toPlainText().startsWith(start));
        EXPECT_TRUE(find<QWidget>("help-window").close());
      };
    }
    for (const auto& [name, place] :
         {std::pair{"compare", WindowPlace::compare}, std::pair{"code", WindowPlace::code},
          std::pair{"lessons", WindowPlace::lessons}, std::pair{"class", WindowPlace::marking}}) {
      menu[QString("place-") + name].trial = [this, wanted = place](QAction& action) {
        window->places().show_place(wanted == WindowPlace::code ? WindowPlace::compare
                                                                : WindowPlace::code);
        action.trigger();
        EXPECT_EQ(window->places().place(), wanted);
      };
    }
    menu["project"].trial = projects("H: hide");
    menu["project-hidden"].trial = projects("Space: show");
    menu["kernels-alone"].trial = [this](QAction& action) {
      window->show_view(View::times);
      window->show_report(testing::MadeUpReport()
                              .passed(Backend::serial, 5)
                              .passed(Backend::cuda, 10, 0.1)
                              .report());
      action.trigger();
      EXPECT_THAT(
          words_of("times-chart"),
          HasSubstr(action.isChecked() ? "without their copies. CUDA wins: 5.0×" : "Serial wins"));
    };
    menu["log-axis"].trial = changes_axis;
    return menu;
  }
};

using MenuTable = Menus;

TEST_F(MenuTable, HasAnEntryForEveryCommand) {
  const std::map<QString, Entry> entries = table();
  for (const auto& [name, action] : commands()) {
    EXPECT_TRUE(entries.contains(name)) << name.toStdString() << " has no test.";
  }
}

TEST_P(Menus, FileCommandsWorkTwice) { try_each_twice(file_menu()); }

TEST_P(Menus, RunAndHistoryCommandsWorkTwice) { try_each_twice(run_and_history_menus()); }

TEST_P(Menus, EditCommandsWorkTwice) { try_each_twice(edit_menu()); }

TEST_P(Menus, CodeCommandsWorkTwice) { try_each_twice(code_menu()); }

TEST_P(Menus, LessonsCommandsWorkTwice) { try_each_twice(lessons_menu()); }

TEST_P(Menus, ViewAndHelpCommandsWorkTwice) { try_each_twice(view_and_help_menus()); }

INSTANTIATE_TEST_SUITE_P(, Menus, ::testing::Bool(), [](const auto& running) {
  return running.param ? "DuringARun" : "AtRest";
});

}  // namespace
}  // namespace speedlab
