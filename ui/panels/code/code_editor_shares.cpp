// The editor's margin with each line's share of the time, and the notes on its hot loops.
#include <QHelpEvent>
#include <QToolTip>

#include <algorithm>
#include <cmath>

#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"
#include "ui/panels/code/code_editor.hpp"

namespace speedlab {
namespace {

constexpr int share_margin = 2;
constexpr int heat_steps = 10;
// Scintilla colours by style, so each step of heat has one for work and one for waiting.
constexpr int stale_share_style = 210;  // Beyond those of the notes.

int heat_style(int step, bool is_waiting) {
  return stale_share_style + 1 + 2 * step + (is_waiting ? 1 : 0);
}

/// The steps are narrow at the cool end, where a few percent must differ from none.
int heat_step(double share) {
  return std::clamp(static_cast<int>(std::lround(heat_steps * std::sqrt(share))), 0, heat_steps);
}

}  // namespace

void CodeEditor::show_shares(std::vector<LineShare> shares, bool is_stale) {
  if (shares.empty() && shares_.empty()) return;
  shares_ = std::move(shares);
  SendScintilla(SCI_MARGINTEXTCLEARALL);
  for (const LineShare& one : shares_) {
    if (one.figure.isEmpty()) continue;
    setMarginText(one.line, one.figure,
                  is_stale ? stale_share_style : heat_style(heat_step(one.share), one.is_waiting));
  }
  fit_share_margin();
  write_loop_notes();
  rewrap_notes();
}

int CodeEditor::share_margin_width() const { return marginWidth(share_margin); }

void CodeEditor::fit_share_margin() {
  long widest = 0;
  for (const LineShare& one : shares_) {
    if (one.figure.isEmpty()) continue;
    const QByteArray padded = (one.figure + '0').toUtf8();
    widest = std::max(widest, SendScintilla(SCI_TEXTWIDTH, stale_share_style, padded.constData()));
  }
  setMarginWidth(share_margin, static_cast<int>(widest));
}

void CodeEditor::style_shares() {
  const Theme theme = Theme::matching(palette());
  setMarginType(share_margin, TextMarginRightJustified);
  setMarginMarkerMask(share_margin, 0);
  SendScintilla(SCI_STYLESETBACK, stale_share_style, theme.window);
  SendScintilla(SCI_STYLESETFORE, stale_share_style, theme.faint_ink);
  for (int step = 0; step <= heat_steps; ++step) {
    const double share = std::pow(static_cast<double>(step) / heat_steps, 2);
    for (const bool is_waiting : {false, true})
      SendScintilla(SCI_STYLESETBACK, heat_style(step, is_waiting), theme.heat(share, is_waiting));
  }
  fit_share_margin();
}

bool CodeEditor::viewportEvent(QEvent* event) {
  if (event->type() != QEvent::ToolTip || shares_.empty())
    return QsciScintilla::viewportEvent(event);
  const auto& help = dynamic_cast<const QHelpEvent&>(*event);
  const long text_left = SendScintilla(SCI_POINTXFROMPOSITION, 0, 0L);
  const long position = SendScintilla(SCI_POSITIONFROMPOINT, text_left, long{help.pos().y()});
  const auto line = static_cast<int>(SendScintilla(SCI_LINEFROMPOSITION, position));
  const auto share = std::ranges::find(shares_, line, &LineShare::line);
  const bool is_on_share = help.pos().x() < text_left && share != shares_.end();
  QToolTip::showText(help.globalPos(), is_on_share ? plain_tooltip(share->tip) : QString(), this);
  return true;
}

}  // namespace speedlab
