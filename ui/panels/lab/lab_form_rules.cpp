// The form's Rules tab.
#include <QGridLayout>

#include <algorithm>

#include "compute/formats/plan_text.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/panels/lab/lab_form.hpp"

namespace speedlab {
namespace {

std::vector<Backend> backends_in(const LabTree& tree) {
  try {
    return parse_backends(typed_of_json(member_of(tree, "backends")).toStdString());
  } catch (const InputError&) {
    return {};  // None is named, or the editor tells of the mistake.
  }
}

bool has_no_mistake_of_its_own(const FieldError* /*mistake*/) { return false; }

}  // namespace

QCheckBox* LabForm::add_switch(const std::string& key, const std::string& word,
                               const QString& title) {
  auto* box = new QCheckBox(title);
  box->setObjectName(qt("lab-" + key));
  box->setAccessibleName(title);
  connect(box, &QCheckBox::clicked, this, [this, key, word](bool is_ticked) {
    draft_.tree[key] = is_ticked ? LabTree(word) : LabTree();
    draft_.edited();
  });
  const auto reload = [this, key, word, box] {
    box->setChecked(typed_of_json(member_of(draft_.tree, key)).trimmed().toLower() == qt(word));
    box->setEnabled(!draft_.is_locked);
  };
  parts_.push_back({box, reload, has_no_mistake_of_its_own});
  return box;
}

QWidget* LabForm::make_backends() {
  auto* boxes = new QWidget;
  boxes->setObjectName("lab-backends");
  auto* row = new QHBoxLayout(boxes);
  row->setContentsMargins(0, 0, 0, 0);
  for (const Backend backend : all_backends) {
    if (backend == Backend::opencl) continue;  // A lab takes no .cl file.
    auto* box = new QCheckBox(qt(title_of(backend)));
    box->setObjectName("lab-backend-" + qt(id_of(backend)));
    box->setAccessibleName(box->text());
    row->addWidget(box);
    connect(box, &QCheckBox::clicked, this, [this, backend](bool is_ticked) {
      const std::vector<Backend> before = backends_in(draft_.tree);
      LabTree ids;
      for (const Backend one : all_backends) {
        if (one == backend ? is_ticked : std::ranges::count(before, one) > 0)
          ids.push_back(std::string(id_of(one)));
      }
      draft_.tree["backends"] = ids;
      draft_.edited();
    });
    const auto reload = [this, backend, box] {
      box->setChecked(std::ranges::count(backends_in(draft_.tree), backend) > 0);
      box->setEnabled(!draft_.is_locked);
    };
    parts_.push_back({box, reload, has_no_mistake_of_its_own});
  }
  row->addStretch();
  auto* field = new FormField("What must be handed in", boxes);
  field->check([] {
    return std::string("Each earns an equal share of a case's points. With no tick, any will do.");
  });
  return field;
}

QWidget* LabForm::make_rules_tab() {
  auto* tab = new QWidget;
  auto* grid = new QGridLayout(tab);
  grid->setSpacing(fontMetrics().height());
  const std::vector<QWidget*> fields{
      make_backends(),
      add_field("late", "Late work", FieldKind::number, "1",
                "Its points are multiplied by this, from 0 to 1."),
      add_field("forbid", "Forbidden names", FieldKind::list, "None",
                "With commas between them, as in std::sort, omp critical. A file that uses one "
                "fails."),
      add_field("flags", "Compiler flags", FieldKind::string, "None",
                "For all files, the reference too, as in -march=native."),
      add_field("operations", "Operations", FieldKind::number, "Not stated",
                "What one call must compute, as in 2*n. With the bytes, it is held against the "
                "machine's limits."),
      add_field("bytes", "Bytes", FieldKind::number, "Not stated",
                "What one call must move, as in 12*n."),
      add_field("tolerance", "Tolerance", FieldKind::number, "1e-05",
                "The relative error that a floating-point output may have. Integers must be "
                "exact.")};
  int place = 0;
  for (QWidget* field : fields) {
    grid->addWidget(field, place / 2, place % 2);
    ++place;
  }
  int row = grid->rowCount();
  grid->addWidget(
      add_switch("findings", "warn", "A checker's faults are only warnings, as for a benign race"),
      row++, 0, 1, 2);
  grid->addWidget(add_switch("pointers", "host",
                             "CUDA code makes its own allocations and copies, which are timed"),
                  row++, 0, 1, 2);
  grid->setRowStretch(row, 1);
  grid->setColumnStretch(0, 1);
  grid->setColumnStretch(1, 1);
  return tab;
}

}  // namespace speedlab
