#pragma once

#include <QTextBlock>
#include <QTextBrowser>

namespace speedlab {

/// One page of the manual, set for reading. It follows no link itself.
class ManualView : public QTextBrowser {
 public:
  ManualView();

  /// `address` is a page, with any heading's anchor. The `words` are highlighted, and the first of
  /// them under that heading comes into sight.
  void show_address(const QString& address, const QStringList& words = {});
  [[nodiscard]] const QString& page() const { return page_; }

 protected:
  void changeEvent(QEvent* event) override;

 private:
  void typeset();
  [[nodiscard]] QTextBlock heading_at(const QString& anchor) const;
  void highlight(const QStringList& words);

  QString page_;
};

}  // namespace speedlab
