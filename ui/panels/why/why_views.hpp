#pragma once

#include <QPointer>
#include <QTabWidget>
#include <QTimer>

#include <map>

#include "ui/panels/code/code_editor.hpp"
#include "ui/panels/why/assembly_view.hpp"
#include "ui/panels/why/why_panel.hpp"

namespace speedlab {

/// Keeps an explanation's three views in step with each other and with the text: the Why? tab,
/// the Assembly tab, and the margins of the file and its headers.
class WhyViews : public QObject {
 public:
  /// Both are given a header's name, which is empty for the file itself.
  struct Editors {
    /// Null for one that is not open.
    std::function<CodeEditor*(const std::string& header)> find;
    /// Opens it if need be, and brings it into sight.
    std::function<void(const std::string& header)> reveal;
  };

  /// Puts its two tabs into `tabs` at `position`, and belongs to that widget.
  WhyViews(const QString& name, bool is_own, QTabWidget& tabs, int position, Editors editors);

  [[nodiscard]] WhyPanel& panel() const { return *panel_; }
  [[nodiscard]] AssemblyView& assembly() const { return *assembly_; }
  [[nodiscard]] bool is_in_sight() const;
  void turn_to_panel() { tabs_.setCurrentWidget(panel_); }

  /// Null for a file without one. `change` says how else than in its text the file differs by
  /// now, if it does. Call it again whenever editors have opened or closed.
  void show(const std::shared_ptr<const Explained>& explained, const QString& change = {});
  /// Scrolls the file to the worst cause, and leaves the cursor where it is.
  void scroll_to_cause();

 private:
  struct Text {
    QPointer<CodeEditor> editor;
    std::vector<int> moved;  ///< For each explained line, from 0, where it stands now.
  };

  void find_editors();
  void fill_margins();
  [[nodiscard]] std::vector<LineShare> shares_in(const std::string& header, bool is_stale) const;
  /// From 0; -1 where its editor is not open, or the text never had that line.
  [[nodiscard]] int line_now(const SourceLine& place) const;
  void point_at(const SourceLine& place);
  void jump(const SourceLine& place, bool wants_to_edit);
  void follow_cursor(const std::string& header, int line);

  QTabWidget& tabs_;
  Editors editors_;
  WhyPanel* panel_;
  AssemblyView* assembly_;
  std::shared_ptr<const Explained> explained_;
  QString change_;
  std::map<std::string, Text> texts_;
  std::unique_ptr<QObject> watcher_;            ///< The editors' signals end with it.
  std::pair<std::string, int> cursor_{{}, -1};  ///< The header and the line that were last chosen.
  QTimer fill_soon_;
};

}  // namespace speedlab
