#pragma once

#include <QLineEdit>
#include <QToolButton>
#include <QVBoxLayout>

#include <map>
#include <optional>

#include "compute/analysis/sweep.hpp"
#include "compute/formats/gpu_choice.hpp"
#include "ui/common/form_field.hpp"
#include "ui/panels/form/check_group.hpp"
#include "ui/panels/form/chip_bar.hpp"
#include "ui/panels/form/file_list.hpp"
#include "ui/state/form_memory.hpp"
#include "ui/state/shown_report.hpp"

namespace speedlab {

/// The fields that make a plan. It learns all that it knows of workloads from the catalog.
/// The widget itself is the strip of the four main fields. The rest are on two pages, which the
/// caller places, as it does the chips that tell what is set there.
class PlanForm : public QWidget {
  Q_OBJECT

 public:
  /// It turns to the workload of a report that is opened, or says that the catalog lacks that.
  PlanForm(const Catalog& catalog, const ShownReport& shown, OpenFiles& files, Machine machine,
           QSettings& settings);

  [[nodiscard]] QWidget& levels_page() const { return *levels_page_; }
  [[nodiscard]] QWidget& options_page() const { return *options_page_; }
  [[nodiscard]] ChipBar& chips() const { return *chips_; }
  /// Ends the strip with it.
  void add_run_button(QWidget* button);
  /// Puts a field that is no part of a plan at the foot of the options.
  void add_to_options(QWidget* field);
  /// Those of the strip, with the step buttons last so that Tab goes from field to field.
  [[nodiscard]] QList<QWidget*> tab_stops() const;

  [[nodiscard]] const Workload& workload() const { return *workload_; }

  /// A thread count that was the default stays the default.
  void set_machine(const Machine& machine);
  void show_plan(const Plan& plan);
  void remember();
  /// From now on the CUDA box means CUDA, as after --backend, even where only OpenCL can run.
  void keep_named_backends();
  /// When OpenCL takes CUDA's place in the form's plan.
  [[nodiscard]] StandIn stand_in() const;
  /// As if it were typed here. The size is that workload's, which need not be the one on show.
  void set_field(Dimension field, const std::string& workload, const QString& text);

  /// Lists the lab after the catalog's workloads, in place of any other. Throws InputError.
  void offer_lab(const std::optional<Lab>& lab);
  [[nodiscard]] bool shows_lab() const { return workload_ == &lab_workload_; }
  /// False if it is not on offer.
  bool choose_workload(const std::string& id);

  /// Turns to the workload that takes an image, at this one's size. Throws InputError.
  void use_image(const QString& path);
  /// The file that was last chosen as the image, if any.
  [[nodiscard]] const QString& image_path() const { return image_path_; }

  /// Shows a lesson's plan, which is never remembered: give_back() brings the user's own back.
  /// Its lab and its code stand beside the user's own for that time.
  void lend(const Plan& plan);
  [[nodiscard]] const std::vector<CodeFile>& lent_code() const { return lent_code_; }
  void give_back();

  /// Checks every field. There is no plan if one is wrong.
  std::optional<Plan> validate();

  /// Checks every field anew. If one is wrong, it gets the focus and there is no plan.
  std::optional<Plan> submit();

 Q_SIGNALS:
  /// The fields were rebuilt, so the tab order needs setting again.
  void rebuilt();
  void error_focused(QWidget* field);
  void plan_changed(const speedlab::Plan& plan);
  /// The form no longer holds the plan that it was lent.
  void given_back();
  void file_wanted(const QString& path);

 private:
  /// In the list of workloads, where the open lab may have the same id.
  static constexpr const char* lent_lab_item = "the lesson's lab";

  struct StepButton {
    QToolButton* button;
    QComboBox* box;
    bool up;
  };

  FormField* add_field(QBoxLayout& layout, const QString& title, QWidget* editor);
  void make_strip();
  void make_pages(QSettings& settings);
  /// Of the strip's controls, which someone at a lectern must hit with a mouse.
  [[nodiscard]] int main_height() const { return fontMetrics().height() * 9 / 4; }
  void add_step_buttons(QComboBox* box);
  void enable_step_buttons();
  /// The text that a step button would put in its box. Empty at the end of the range.
  [[nodiscard]] std::optional<QString> stepped(const QComboBox& box, bool up) const;
  /// The default of size, threads, block or ranks.
  [[nodiscard]] QString usual_text(const QComboBox& box) const;
  void show_chips();
  void show_group_chip(CheckGroup& group, const QString& title, const std::string& usual);
  void show_box_chip(QComboBox& box, const std::string& usual);
  void show_files_chip();
  void follow_report(const Report& report);
  [[nodiscard]] std::optional<Plan> check_fields();
  void add_code_fields(QVBoxLayout& layout);
  void add_image_field(QVBoxLayout& layout, QSettings& settings);
  void show_image();
  void add_device_fields(QVBoxLayout& layout);
  void show_devices();
  void add_ranks_field(QVBoxLayout& layout);
  void add_launcher_field(QVBoxLayout& layout);
  /// Ticks MPI when a level is ticked that exists on nothing else.
  void follow_mpi_level(const std::string& level);
  /// Shows them only while MPI is ticked or one of these files is for it.
  void check_mpi_fields(const std::vector<CodeFile>& code);
  /// Titles the CUDA box by the back end that it stands for.
  void title_gpu_box(Backend backend);
  /// Gives the ticked files.
  std::vector<CodeFile> check_code_fields();
  [[nodiscard]] const Workload& workload_named(const std::string& id) const;
  /// The open lab or a lesson's, if that is the workload on show.
  [[nodiscard]] std::optional<Lab> shown_lab() const;
  [[nodiscard]] bool shows_students_copy() const;
  /// Refuses, for a students' copy, what is not the lab's own.
  void require_stored_answers(bool is_own, const std::string& own) const;
  void say_if_missing(const Report* report);
  void offer_presets();
  void show_workload(const Workload& workload);
  void show_text(const PlanText& text);
  [[nodiscard]] QComboBox* swept_box(int sweep) const;
  void choose_sweep(int sweep);
  void show_sweep_of(const Plan& plan);
  [[nodiscard]] PlanText defaults() const;
  [[nodiscard]] PlanText text() const;
  [[nodiscard]] std::vector<Index> sizes() const;

  const Catalog& catalog_;
  OpenFiles& files_;
  std::optional<Lab> lab_;
  std::optional<Picture> image_;
  QString image_path_;
  Workload lab_workload_;
  std::optional<Lab> lent_lab_;
  Workload lent_workload_;
  std::vector<CodeFile> lent_code_;
  Machine machine_;
  FormMemory memory_;
  const Workload* workload_ = nullptr;
  bool filling_ = false;
  bool lent_ = false;
  bool keeps_backends_ = false;
  bool returns_to_lab_ = false;  ///< The open lab was on show before the form was lent.

  int swept_ = 0;              ///< The Sweep field's item before its latest change.
  bool sweep_chosen_ = false;  ///< In the Sweep field, and not by typing a list.
  QString before_sweep_;       ///< What the swept field held, to put it back.

  QLabel* missing_;
  QHBoxLayout* strip_ = new QHBoxLayout;
  QWidget* run_button_ = nullptr;
  std::vector<StepButton> step_buttons_;
  QWidget* levels_page_ = new QWidget;
  QWidget* options_page_ = new QWidget;
  ChipBar* chips_ = new ChipBar;
  QComboBox* workloads_ = choice_box("workload");
  QComboBox* size_ = typed_box("size");
  QComboBox* threads_ = typed_box("threads");
  QComboBox* block_ = typed_box("block");
  QComboBox* ranks_ = typed_box("ranks");
  QLineEdit* launcher_ = new QLineEdit;
  CheckGroup* levels_ = new CheckGroup("levels");
  CheckGroup* mistakes_ = new CheckGroup("mistakes");
  FileList* file_list_ = new FileList(files_);
  QLineEdit* flags_ = new QLineEdit;
  QComboBox* image_box_ = choice_box("image");
  QComboBox* sweep_ = choice_box("sweep");
  QComboBox* gpu_ = choice_box("gpu");
  QComboBox* device_ = choice_box("device");
  CheckGroup* backends_ = new CheckGroup("backends");
  QComboBox* runs_ = typed_box("runs");
  QComboBox* time_limit_ = typed_box("time-limit");
  QVBoxLayout* options_layout_ = new QVBoxLayout;
  std::map<std::string, QComboBox*> options_;
  std::map<const QWidget*, FormField*> fields_;  ///< By their editors.
};

}  // namespace speedlab
