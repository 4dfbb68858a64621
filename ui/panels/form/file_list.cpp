#include "ui/panels/form/file_list.hpp"

#include <algorithm>

#include "ui/common/qt_text.hpp"

namespace speedlab {

FileList::FileList(OpenFiles& files) : files_(files) {
  setObjectName("your-files");
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setTextElideMode(Qt::ElideMiddle);
  connect(&files, &OpenFiles::changed, this, &FileList::follow_files);
  connect(this, &QListWidget::itemChanged, this, [this](const QListWidgetItem* row) {
    files_.tick(row->data(Qt::UserRole).toString(), row->checkState() == Qt::Checked);
  });
}

/// Rows are used again, since one of them may be in the middle of its click.
void FileList::follow_files() {
  constexpr int most_rows_in_sight = 4;
  const QSignalBlocker quiet(this);
  int rows = 0;
  for (const OpenFile& file : files_.all()) {
    if (!file.can_race) continue;
    if (rows == count()) addItem(QString());
    QListWidgetItem& row = *item(rows++);
    row.setText(file.name());
    row.setData(Qt::UserRole, file.path);
    row.setToolTip(plain_tooltip(file.path));
    row.setCheckState(files_.is_ticked(file) ? Qt::Checked : Qt::Unchecked);
  }
  while (count() > rows) delete takeItem(rows);
  if (rows > 0)
    setFixedHeight(std::min(rows, most_rows_in_sight) * sizeHintForRow(0) + 2 * frameWidth() + 2);
}

}  // namespace speedlab
