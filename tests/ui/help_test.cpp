#include <QDirIterator>
#include <QListWidget>
#include <QRegularExpression>
#include <QScrollBar>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>

#include "tests/ui/window_fixture.hpp"
#include "ui/common/term_links.hpp"
#include "ui/panels/help/manual_text.hpp"

namespace speedlab {
namespace {

QStringList manual_addresses() {
  QStringList all = manual_pages();
  for (const ManualSection& section : manual_sections())
    all << section.page + '#' + heading_anchor(section.heading);
  return all;
}

QStringList links_on_page(const QString& page) {
  QTextDocument text;
  text.setMarkdown(manual_markdown(page),
                   {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
  QStringList links;
  for (const QTextFormat& format : text.allFormats()) links << format.toCharFormat().anchorHref();
  links.removeAll(QString());
  return links;
}

QDir help_source_tree() { return {SPEEDLAB_SAMPLES "/../.."}; }

TEST(HelpLinks, ThoseOnItsPagesLeadToAPageAndHeading) {
  const QStringList addresses = manual_addresses();
  int count = 0;
  for (const QString& page : manual_pages()) {
    for (const QString& link : links_on_page(page)) {
      ++count;
      const bool exists = link.startsWith("../")
                              ? help_source_tree().exists("docs/" + link.section('#', 0, 0))
                              : addresses.contains(link.startsWith('#') ? page + link : link);
      EXPECT_TRUE(exists || link.startsWith("https://"))
          << page.toStdString() << " links to " << link.toStdString();
    }
  }
  EXPECT_GT(count, 100);
}

// It takes every page that the code names, since many reach help_url() through a variable.
TEST(HelpLinks, ThoseInTheWindowLeadToAPageAndHeading) {
  const QStringList addresses = manual_addresses();
  const QRegularExpression named(R"re(["':]([a-z][a-z-]*\.md(#[^"']+)?)["'])re");
  int count = 0;
  QDirIterator files(help_source_tree().filePath("ui"), {"*pp"}, QDir::Files,
                     QDirIterator::Subdirectories);
  while (files.hasNext()) {
    const QString source = QString::fromStdString(content_of(files.next()));
    for (const QRegularExpressionMatch& match : named.globalMatch(source)) {
      ++count;
      EXPECT_TRUE(addresses.contains(match.captured(1)))
          << files.fileName().toStdString() << " names " << match.captured(1).toStdString();
    }
  }
  EXPECT_GT(count, 5);
}

class HelpInTheWindow : public WindowTest {
 protected:
  [[nodiscard]] QTextBrowser& page() const { return find<QTextBrowser>("help-page"); }
  [[nodiscard]] std::string title() const {
    return page().document()->begin().text().toStdString();
  }
  [[nodiscard]] std::string top_line() const {
    lay_out();
    return page()
        .cursorForPosition({40, page().fontMetrics().height()})
        .block()
        .text()
        .toStdString();
  }
};

TEST_F(HelpInTheWindow, F1OpensThePageForThePlaceInSight) {
  window->places().show_place(WindowPlace::marking);
  QTest::keyClick(window.get(), Qt::Key_F1);
  EXPECT_EQ(title(), "Marking a class");
  window->places().show_place(WindowPlace::code);
  click("help-button");
  EXPECT_EQ(title(), "Your code");
}

TEST_F(HelpInTheWindow, ATermOpensAtItsHeadingAndBackReturnsThere) {
  open_help("glossary.md#lab");
  EXPECT_EQ(top_line(), "Lab");
  const QTextCursor link = page().document()->find("Labs", page().textCursor());
  QTest::mouseClick(page().viewport(), Qt::LeftButton, {},
                    page().cursorRect(link).center() - QPoint(8, 0));
  EXPECT_EQ(title(), "Labs");
  find<QAction>("help-back").trigger();
  EXPECT_EQ(top_line(), "Lab");
  EXPECT_FALSE(find<QAction>("help-back").isEnabled());
}

TEST_F(HelpInTheWindow, ASearchListsHitsOfAllPagesAndJumpsToThem) {
  open_help("manual.md");
  auto& query = find<QLineEdit>("help-search");
  QTest::keyClicks(&query, "conflict BANK");
  EXPECT_GT(find<QListWidget>("help-hits").count(), 1);
  QTest::keyClick(&query, Qt::Key_Return);
  EXPECT_EQ(top_line(), "Bank conflict");
  EXPECT_FALSE(page().extraSelections().isEmpty());
  EXPECT_FALSE(window->controller().is_running());
  QTest::keyClicks(&query, " xyzzy");
  EXPECT_THAT(text_of("help-count"), ::testing::HasSubstr("No section"));
}

TEST_F(HelpInTheWindow, ThePageOfKeysHasJustThoseOfTheWindow) {
  QSet<QKeySequence> bound;
  const auto add = [&](const QList<QKeySequence>& keys) {
    bound.unite({keys.begin(), keys.end()});
  };
  open_help("keys.md");
  // A place makes its widgets, and takes its keys, when it is shown.
  for (QAction* place : window->places().place_actions()) {
    place->trigger();
    for (const QAction* action : window->findChildren<QAction*>()) add(action->shortcuts());
    for (const QShortcut* shortcut : window->findChildren<QShortcut*>()) add(shortcut->keys());
  }
  QSet<QKeySequence> listed;
  for (const QString& row :
       manual_markdown("keys.md").split('\n').filter(QRegularExpression(R"(^\| (?!Key|---))"))) {
    for (const QString& key : row.mid(2).section(" | ", 0, 0).split(", ")) {
      listed << QKeySequence(key);
      // Widgets handle the plain keys themselves.
      if (!key.contains(QRegularExpression(R"(\+|^F\d)"))) continue;
      EXPECT_TRUE(bound.contains(QKeySequence(key))) << key.toStdString() << " does nothing.";
    }
  }
  for (const QKeySequence& keys : bound) {
    EXPECT_TRUE(keys.isEmpty() || listed.contains(keys))
        << "docs/keys.md lacks " << keys.toString().toStdString();
  }
}

}  // namespace
}  // namespace speedlab
