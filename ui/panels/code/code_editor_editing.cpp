// What the editor does for someone who types in it.
#include <Qsci/qscicommandset.h>

#include <QKeyEvent>

#include <algorithm>

#include "ui/panels/code/code_editor.hpp"

namespace speedlab {

TextSpan CodeEditor::selection() const {
  return {SendScintilla(SCI_GETSELECTIONSTART), SendScintilla(SCI_GETSELECTIONEND)};
}

void CodeEditor::select(TextSpan span) { SendScintilla(SCI_SETSEL, span.begin, span.end); }

std::vector<TextSpan> CodeEditor::matches(const QString& words, bool match_case,
                                          bool whole_words) const {
  const QByteArray bytes = words.toUtf8();
  SendScintilla(SCI_SETSEARCHFLAGS,
                (match_case ? SCFIND_MATCHCASE : 0) | (whole_words ? SCFIND_WHOLEWORD : 0));
  std::vector<TextSpan> all;
  while (!bytes.isEmpty()) {
    SendScintilla(SCI_SETTARGETRANGE, all.empty() ? 0 : all.back().end, long{length()});
    const long begin =
        SendScintilla(SCI_SEARCHINTARGET, static_cast<uintptr_t>(bytes.size()), bytes.constData());
    if (begin < 0) break;
    all.push_back({begin, SendScintilla(SCI_GETTARGETEND)});
  }
  return all;
}

void CodeEditor::replace_each(const std::vector<TextSpan>& spans, const QString& words) {
  const QByteArray bytes = words.toUtf8();
  beginUndoAction();
  // From the end, so that the earlier positions stay true.
  for (std::size_t left = spans.size(); left > 0; --left) {
    SendScintilla(SCI_SETTARGETRANGE, spans[left - 1].begin, spans[left - 1].end);
    SendScintilla(SCI_REPLACETARGET, static_cast<uintptr_t>(bytes.size()), bytes.constData());
  }
  endUndoAction();
}

void CodeEditor::go_to_line(int line) {
  line = std::clamp(line, 0, lines() - 1);
  SendScintilla(SCI_GOTOPOS, SendScintilla(SCI_GETLINEINDENTPOSITION, line));
  scroll_to(line);
}

void CodeEditor::toggle_comment() {
  const TextSpan selected = selection();
  const auto line_at = [this](long position) {
    return static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, position));
  };
  // A selection that ends at the start of a line leaves that line out.
  const int last = line_at(std::max(selected.begin, selected.end - 1));
  std::vector<TextSpan> slashes;
  std::vector<int> filled;
  long least_indent = length();
  for (int line = line_at(selected.begin); line <= last; ++line) {
    const QString code = text(line).trimmed();
    if (code.isEmpty()) continue;
    filled.push_back(line);
    const long begin = SendScintilla(SCI_GETLINEINDENTPOSITION, line);
    least_indent = std::min(least_indent, begin - SendScintilla(SCI_POSITIONFROMLINE, line));
    if (code.startsWith("//")) slashes.push_back({begin, begin + (code.startsWith("// ") ? 3 : 2)});
  }
  if (slashes.size() == filled.size()) {
    replace_each(slashes, "");
    return;
  }
  std::vector<TextSpan> starts;
  for (const int line : filled) {
    const long begin = SendScintilla(SCI_POSITIONFROMLINE, line) + least_indent;
    starts.push_back({begin, begin});
  }
  replace_each(starts, "// ");
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
  // Scintilla would type the plus of Ctrl++. With Alt as well, it may be AltGr, which does type.
  const bool is_command = event->modifiers().testFlag(Qt::ControlModifier) &&
                          !event->modifiers().testFlag(Qt::AltModifier);
  const bool is_bound =
      standardCommands()->boundTo(event->keyCombination().toCombined()) != nullptr;
  if (is_command && !is_bound && !event->text().isEmpty() && event->text().front().isPrint()) {
    event->ignore();
  } else {
    QsciScintilla::keyPressEvent(event);
  }
}

}  // namespace speedlab
