#include "ui/window/edit_actions.hpp"

#include <QActionGroup>

namespace speedlab {

void fill_edit_menu(QMenu& menu, CodePlace& place) {
  auto* group = new QActionGroup(&menu);
  group->setExclusive(false);
  const auto add = [&](const char* name, const QString& title, const QString& keys,
                       const std::function<void(CodeEditor&)>& act) {
    QAction* action = menu.addAction(title, &place, [&place, act] {
      if (CodeEditor* editor = place.editor_in_sight()) act(*editor);
    });
    action->setObjectName(name);
    action->setShortcuts(QKeySequence::listFromString(keys));
    group->addAction(action);
  };
  const auto opens = [&place](FindBar::Mode mode) {
    return [&place, mode](CodeEditor& /*editor*/) { place.find_bar().open(mode); };
  };
  const auto finds = [&place](bool forwards) {
    return [&place, forwards](CodeEditor& /*editor*/) { place.find_bar().find_next(forwards); };
  };
  const auto zooms = [&pages = place.pages()](int points) {
    return [&pages, points](CodeEditor& /*editor*/) {
      pages.set_text_size(points == 0 ? CodePages::usual_text_size : pages.text_size() + points);
    };
  };

  add("edit-undo", "&Undo", "Ctrl+Z", &CodeEditor::undo);
  add("edit-redo", "&Redo", "Ctrl+Shift+Z; Ctrl+Y", &CodeEditor::redo);
  menu.addSeparator();
  add("edit-cut", "Cu&t", "Ctrl+X", &CodeEditor::cut);
  add("edit-copy", "&Copy", "Ctrl+C", &CodeEditor::copy);
  add("edit-paste", "&Paste", "Ctrl+V", &CodeEditor::paste);
  add("edit-select-all", "Select &All", "Ctrl+A", [](CodeEditor& editor) { editor.selectAll(); });
  menu.addSeparator();
  add("edit-find", "&Find…", "Ctrl+F", opens(FindBar::Mode::find));
  add("edit-replace", "R&eplace…", "Ctrl+H", opens(FindBar::Mode::replace));
  add("edit-find-next", "Find &Next", "F3", finds(true));
  add("edit-find-previous", "Find Pre&vious", "Shift+F3", finds(false));
  add("edit-go-to-line", "&Go to Line…", "Ctrl+G", opens(FindBar::Mode::go_to_line));
  add("edit-bracket", "Go to Matching &Bracket", "Ctrl+]", [](CodeEditor& editor) {
    editor.recolor();  // A bracket is known by its style, which text has only once it is drawn.
    editor.moveToMatchingBrace();
  });
  add("edit-next-finding", "Go to Next Fin&ding", "F8",
      [&place](CodeEditor& /*editor*/) { place.show_next_finding(); });
  add("edit-switch-side", "S&witch Between Editor and Results", "F6",
      [&place](CodeEditor& /*editor*/) { place.switch_side(); });
  menu.addSeparator();
  add("edit-comment", "Co&mment or Uncomment", "Ctrl+/", &CodeEditor::toggle_comment);
  menu.addSeparator();
  add("edit-larger", "&Larger Text", "Ctrl++; Ctrl+=", zooms(1));
  add("edit-smaller", "&Smaller Text", "Ctrl+-", zooms(-1));
  add("edit-usual-size", "Usual Text Si&ze", "Ctrl+0", zooms(0));

  const auto follow = [group, &place] { group->setEnabled(place.editor_in_sight() != nullptr); };
  QObject::connect(&place, &CodePlace::editor_changed, group, follow);
  follow();
}

}  // namespace speedlab
