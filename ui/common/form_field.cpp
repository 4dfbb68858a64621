#include "ui/common/form_field.hpp"

#include <QAbstractItemView>
#include <QEvent>
#include <QVBoxLayout>

#include "compute/base/errors.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/theme.hpp"

namespace speedlab {
namespace {

/// Qt cuts a long choice, such as a device's name, in mid-letter. This ends it in an ellipsis, and
/// widens the list to show it whole.
class ElidingBox : public QComboBox {
 public:
  void showPopup() override {
    view()->setMinimumWidth(view()->sizeHintForColumn(0) + 2 * fontMetrics().height());
    QComboBox::showPopup();
  }

 protected:
  void initStyleOption(QStyleOptionComboBox* option) const override {
    QComboBox::initStyleOption(option);
    const QRect room =
        style()->subControlRect(QStyle::CC_ComboBox, option, QStyle::SC_ComboBoxEditField, this);
    option->currentText =
        fontMetrics().elidedText(option->currentText, Qt::ElideRight, room.width());
  }
};

}  // namespace

QLabel* field_title(const QString& title, QWidget* editor) {
  auto* heading = new QLabel(title);
  QFont bold;
  bold.setWeight(QFont::DemiBold);
  heading->setFont(bold);
  heading->setBuddy(editor);
  return heading;
}

FormField::FormField(const QString& title, QWidget* editor)
    : editor_(editor), note_(plain_label()) {
  QLabel* heading = field_title(title, editor);
  editor->setAccessibleName(QString(title).remove('&'));
  note_->setObjectName(editor->objectName() + "-note");
  QSizePolicy policy = note_->sizePolicy();
  policy.setHorizontalPolicy(QSizePolicy::Ignored);  // It wraps, and never widens its field.
  note_->setSizePolicy(policy);
  QFont small;
  small.setPointSizeF(0.92 * small.pointSizeF());
  note_->setFont(small);
  note_->hide();

  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins(0, 0, 0, 0);
  layout->setSpacing(2);
  layout->addWidget(heading);
  row_->setSpacing(2);
  row_->addWidget(editor, 1);
  layout->addLayout(row_);
  layout->addWidget(note_);
  layout->addStretch();
}

void FormField::check(const std::function<std::string()>& describe) {
  try {
    note_->setText(qt(describe()));
    has_error_ = false;
  } catch (const InputError& error) {
    note_->setText("✗ " + qt(error.what()));
    has_error_ = true;
  }
  note_->setVisible(!note_->text().isEmpty());
  editor_->setAccessibleDescription(note_->text());
  colour_note();
}

void FormField::changeEvent(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) colour_note();
  QWidget::changeEvent(event);
}

void FormField::colour_note() {
  const Theme theme = Theme::matching(palette());
  QPalette colours;
  colours.setColor(QPalette::WindowText, has_error_ ? theme.bad : theme.faint_ink);
  note_->setPalette(colours);
}

QComboBox* choice_box(const QString& name) {
  auto* box = new ElidingBox;
  box->setObjectName(name);
  box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  box->setMinimumContentsLength(8);
  box->setMaxVisibleItems(20);
  return box;
}

QComboBox* typed_box(const QString& name) {
  QComboBox* box = choice_box(name);
  box->setEditable(true);
  box->setInsertPolicy(QComboBox::NoInsert);
  box->setCompleter(nullptr);  // It would turn a typed 1 into the preset 1,000.
  return box;
}

void set_presets(QComboBox& box, const QStringList& presets) {
  const QSignalBlocker quiet(box);
  const QString text = box.currentText();
  box.clear();
  box.addItems(presets);
  box.setCurrentIndex(box.findText(text));
  box.setCurrentText(text);
}

}  // namespace speedlab
