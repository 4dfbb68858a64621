#pragma once

#include <QSplitter>

#include "ui/panels/code/code_pane.hpp"

namespace speedlab {

/// Up to three files side by side, with their differences marked, in text as large as lets a plain
/// file's lines fit.
class CodeComparison : public QSplitter {
  Q_OBJECT

 public:
  enum class Place { window, projector };
  static constexpr std::size_t most_files = 3;

  explicit CodeComparison(Place place);

  /// The variants must be the workload's own.
  void show_variants(const WorkloadCode& workload, const std::vector<const Variant*>& variants);
  /// While a class guesses, a mistake stands alone, without its comments and marks. On a projector,
  /// all other files lose their comments too.
  void keep_mistakes_secret(bool secret) { is_secret_ = secret; }
  /// Call it before any file is shown.
  void offer_why() { offers_why_ = true; }
  void show_nothing() { show_panes(0); }
  void show_same_as(const CodeComparison& other);

  /// Makes the text so many points larger, or smaller, than it is.
  void zoom(int points);
  /// False if no file could move.
  bool scroll_by_half_pages(int halves);

 Q_SIGNALS:
  void copy_wanted(const speedlab::Variant& variant);
  void why_wanted(const speedlab::Variant& variant);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  CodePane& pane(std::size_t index);
  void show_panes(std::size_t count);
  void mark_differences();
  void fit_text();

  Place place_;
  std::vector<CodePane*> panes_;  ///< Each is made when it is first needed.
  std::size_t in_use_ = 0;
  int zoom_ = 0;
  bool is_secret_ = false;
  bool offers_why_ = false;
};

}  // namespace speedlab
