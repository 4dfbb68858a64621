#pragma once

#include <QGridLayout>
#include <QLabel>
#include <QVBoxLayout>

#include "ui/common/link_button.hpp"
#include "ui/state/explained.hpp"

namespace speedlab {

/// What the reader of an explanation can ask for.
class WhyRequests : public QObject {
  Q_OBJECT

 public:
  using QObject::QObject;

 Q_SIGNALS:
  void line_chosen(const speedlab::SourceLine& place);
  void flag_wanted(const QString& flag);
  void cure_wanted(const speedlab::Cure& cure);
  void lesson_wanted(const std::string& name);
  void check_wanted();
  void again_wanted();
  void cancel_wanted();
};

/// One explanation, from its headline down to its remarks. It is as tall as it needs to be.
class WhySheet : public QWidget {
 public:
  /// `name` starts the object names of its parts. The user can mend a file that `is_own`.
  WhySheet(QString name, const Explained& explained, bool is_own, WhyRequests& requests);

 private:
  enum class Looks { plain, faint, heading, headline };

  [[nodiscard]] QLabel* label(const QString& name, const QString& text, Looks looks) const;
  /// It does nothing for an empty text.
  void add_text(const QString& name, const std::string& text, Looks looks = Looks::plain);
  void add_section(const QString& title);
  void add_button(const QString& name, const QString& text, const std::function<void()>& act);
  [[nodiscard]] LinkButton* link(const QString& name, const QString& text,
                                 const std::function<void()>& act) const;
  [[nodiscard]] LinkButton* line_link(const QString& name, const SourceLine& place) const;

  void add_cause(const Bottleneck& cause, const CureTitles& cure, int number);
  /// It does nothing for an empty flag.
  void add_flag(const QString& name, const QString& flag);
  void add_cure(const Cure& cure, const CureTitles& titles, const QString& name);
  void add_lines(const Explained& explained);
  void add_tallies(const Explained& explained);

  QString name_;
  bool is_own_;
  WhyRequests& requests_;
  QVBoxLayout* column_ = new QVBoxLayout(this);
};

}  // namespace speedlab
