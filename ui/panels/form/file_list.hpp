#pragma once

#include <QListWidget>

#include "ui/state/open_files.hpp"

namespace speedlab {

/// The open files that can race, each with a tick for whether it does.
class FileList : public QListWidget {
 public:
  explicit FileList(OpenFiles& files);

 private:
  void follow_files();

  OpenFiles& files_;
};

}  // namespace speedlab
