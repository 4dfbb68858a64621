#pragma once

#include <QLabel>

#include <map>

#include "ui/panels/lab/lab_code.hpp"
#include "ui/panels/lab/lab_files_page.hpp"

namespace speedlab {

/// Once the parameters or the function's name have changed, offers to declare the lab's code anew.
class LabDeclarationOffer : public QWidget {
 public:
  LabDeclarationOffer(EditedLab& lab, ShowLabLine show_line);

  /// Call it when another lab comes on show.
  void forget();
  /// The first workload after forget() is the one that the code is taken to fit.
  void follow(const Workload& workload);

 private:
  /// The new text of each file that needs one, by its name.
  [[nodiscard]] std::map<QString, std::string> rewritten() const;
  void rewrite();

  EditedLab& lab_;
  ShowLabLine show_line_;
  std::vector<LabFunction> before_;
  std::vector<LabFunction> now_;
  QLabel* words_;
};

}  // namespace speedlab
