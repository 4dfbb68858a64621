#pragma once

#include <QCheckBox>
#include <QWidget>

#include <string>
#include <vector>

namespace speedlab {

/// Check boxes that read and write their choice as a typed list: "textbook, tuned".
class CheckGroup : public QWidget {
  Q_OBJECT

 public:
  struct Choice {
    std::string id;
    std::string title;
    std::string help;
  };

  explicit CheckGroup(const QString& name);

  void offer(const std::vector<Choice>& choices);
  [[nodiscard]] std::string chosen() const;
  /// "Textbook, Tuned".
  [[nodiscard]] QString chosen_titles() const;
  void choose(const std::string& list);
  /// One that is on offer.
  [[nodiscard]] QCheckBox& box(std::string_view id) const;

 Q_SIGNALS:
  void changed();

 protected:
  void focusInEvent(QFocusEvent* event) override;

 private:
  std::vector<QCheckBox*> boxes_;
};

}  // namespace speedlab
