#include "ui/panels/why/why_views.hpp"

#include <algorithm>

#include "compute/analysis/diagnosis_words.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/code/line_diff.hpp"
#include "ui/panels/why/line_words.hpp"

namespace speedlab {

WhyViews::WhyViews(const QString& name, bool is_own, QTabWidget& tabs, int position,
                   Editors editors)
    : QObject(&tabs),
      tabs_(tabs),
      editors_(std::move(editors)),
      panel_(new WhyPanel(name, is_own)),
      assembly_(new AssemblyView(name)) {
  tabs.insertTab(position, panel_, "Why?");
  tabs.setTabVisible(tabs.insertTab(position + 1, assembly_, "Assembly"), false);
  connect(&panel_->requests(), &WhyRequests::line_chosen, this, [this](const SourceLine& place) {
    jump(place, true);
    assembly_->choose_line(place);
  });
  connect(assembly_, &AssemblyView::line_chosen, this, &WhyViews::jump);
  connect(assembly_, &AssemblyView::sight_changed, this, [this](bool is_in_sight) {
    point_at(is_in_sight ? assembly_->marked_line() : SourceLine{});
  });
  // The editor tells of an edit while it is still in the middle of it.
  fill_soon_.setSingleShot(true);
  connect(&fill_soon_, &QTimer::timeout, this, &WhyViews::fill_margins);
}

bool WhyViews::is_in_sight() const {
  return tabs_.currentWidget() == panel_ || tabs_.currentWidget() == assembly_;
}

void WhyViews::show(const std::shared_ptr<const Explained>& explained, const QString& change) {
  change_ = change;
  const bool is_new = std::exchange(explained_, explained) != explained;
  if (is_new) {
    panel_->show_explained(explained.get());
    assembly_->show_assembly(explained);
    if (tabs_.currentWidget() == assembly_ && !assembly_->has_assembly()) turn_to_panel();
    tabs_.setTabVisible(tabs_.indexOf(assembly_), assembly_->has_assembly());
    point_at({});
  }
  find_editors();
  // The hottest line stays marked until the cursor moves.
  if (is_new && texts_.contains("")) {
    int column = 0;
    cursor_.first.clear();
    texts_.at("").editor->getCursorPosition(&cursor_.second, &column);
  }
  fill_margins();
}

void WhyViews::find_editors() {
  std::map<std::string, Text> found;
  watcher_ = std::make_unique<QObject>();
  const auto watch = [&](const std::string& header) {
    CodeEditor* editor = editors_.find(header);
    if (editor == nullptr) return;
    found[header].editor = editor;
    connect(editor, &QsciScintilla::textChanged, watcher_.get(), [this] { fill_soon_.start(0); });
    connect(editor, &QsciScintilla::cursorPositionChanged, watcher_.get(),
            [this, header](int line) { follow_cursor(header, line); });
  };
  if (explained_) {
    watch("");
    for (const auto& [header, text] : explained_->request.file.headers) watch(header);
  }
  for (const auto& [header, text] : texts_) {
    const bool stays = found.contains(header) && found.at(header).editor == text.editor;
    if (!stays && text.editor != nullptr) text.editor->show_shares({}, false);
  }
  texts_ = std::move(found);
}

void WhyViews::fill_margins() {
  std::erase_if(texts_, [](const auto& entry) { return entry.second.editor == nullptr; });
  bool is_edited = false;
  for (auto& [header, text] : texts_) {
    const QString then = qt(*explained_->text_of(header));
    const QString now = text.editor->text().remove('\r');
    is_edited = is_edited || then != now;
    text.moved = moved_lines(then.split('\n'), now.split('\n'));
  }
  const QString stale = is_edited ? "The text has changed since this explanation." : change_;
  panel_->set_stale(stale);
  assembly_->set_stale(!stale.isEmpty());
  for (const auto& [header, text] : texts_)
    text.editor->show_shares(shares_in(header, !stale.isEmpty()), !stale.isEmpty());
}

std::vector<LineShare> WhyViews::shares_in(const std::string& header, bool is_stale) const {
  const QString when = is_stale ? "Out of date. " : "";
  std::vector<LineShare> shares;
  const auto entry_at = [&](const SourceLine& place) -> LineShare* {
    const int line = place.header == header ? line_now(place) : -1;
    if (line < 0) return nullptr;
    const auto found = std::ranges::find(shares, line, &LineShare::line);
    return found != shares.end() ? &*found : &shares.emplace_back(LineShare{line});
  };
  for (const LineProfile& line : explained_->diagnosis.lines) {
    LineShare* entry = share_figure(line.share).isEmpty() ? nullptr : entry_at(line.place);
    if (entry == nullptr || entry->share > line.share) continue;
    entry->share = line.share;
    entry->is_waiting = is_mostly_waiting(line);
    // The word widens the margin, which a few percent are not worth.
    entry->figure =
        (entry->is_waiting && line.share >= 0.05 ? "wait " : "") + share_figure(line.share);
    entry->tip = when + line_sentences(*explained_, line);
  }
  for (const HotLoop& loop : explained_->diagnosis.loops) {
    LineShare* entry = entry_at(loop.place);
    if (entry != nullptr && entry->note.isEmpty()) entry->note = when + qt(loop_sentence(loop));
  }
  return shares;
}

int WhyViews::line_now(const SourceLine& place) const {
  const auto text = texts_.find(place.header);
  if (text == texts_.end() || text->second.editor == nullptr) return -1;
  const std::vector<int>& moved = text->second.moved;
  return place.line < 1 || place.line > std::ssize(moved) ? -1 : moved[place.line - 1];
}

void WhyViews::point_at(const SourceLine& place) {
  for (const auto& [header, text] : texts_) {
    if (text.editor != nullptr)
      text.editor->point_at(header == place.header ? line_now(place) : -1);
  }
}

void WhyViews::scroll_to_cause() {
  if (!explained_ || explained_->diagnosis.causes.empty()) return;
  const SourceLine& place = explained_->diagnosis.causes.front().place;
  if (const int line = line_now(place); line >= 0) texts_.at(place.header).editor->scroll_to(line);
}

void WhyViews::jump(const SourceLine& place, bool wants_to_edit) {
  if (explained_->text_of(place.header) == nullptr) return;  // It is one of the compiler's own.
  editors_.reveal(place.header);
  const int line = line_now(place);
  if (line < 0) return;
  CodeEditor& editor = *texts_.at(place.header).editor;
  cursor_ = {place.header, line};
  editor.go_to_line(line);
  point_at(place);
  if (wants_to_edit) editor.setFocus();
}

void WhyViews::follow_cursor(const std::string& header, int line) {
  const std::pair chosen(header, line);
  if (std::exchange(cursor_, chosen) == chosen) return;
  const Text& text = texts_.at(header);
  text.editor->point_at(assembly_->isVisible() ? line : -1);
  // Lines that were deleted have moved to the one that followed them, which is the last of them.
  const auto after = std::ranges::upper_bound(text.moved, line);
  const bool is_new = after == text.moved.begin() || after[-1] != line;
  assembly_->choose_line({header, is_new ? 0 : static_cast<int>(after - text.moved.begin())});
}

}  // namespace speedlab
