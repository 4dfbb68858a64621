#pragma once

#include <QSettings>

#include "compute/formats/plan_text.hpp"

namespace speedlab {

/// Keeps the form's text between starts. Size, levels and options are kept for each workload.
class FormMemory {
 public:
  explicit FormMemory(QSettings& settings) : settings_(settings) {}

  /// The workload shown last, or the default one.
  [[nodiscard]] const Workload& workload(const Catalog& catalog) const;

  /// `text` with each field that was remembered put in.
  [[nodiscard]] PlanText recall(PlanText text) const;

  /// Fields that equal their default are forgotten, so that they follow a change of machine.
  void remember(const PlanText& text, const PlanText& defaults);
  void remember_sizes(const std::string& workload, const QString& sizes);

 private:
  QSettings& settings_;
};

}  // namespace speedlab
