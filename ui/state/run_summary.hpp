#pragma once

#include <QDateTime>
#include <QString>

#include "compute/model/report.hpp"

namespace speedlab {

/// What a row of the history says of a run.
struct RunSummary {
  QString title;  ///< The run's name, or else what it measured.
  QString details;
  QDateTime began;
  bool unfinished = false;
  bool damaged = false;
  std::string name{};  ///< As it is stored.
  QString set_up{};    ///< Its files or levels, threads and block, and any unusual option.
  QString outcome{};   ///< How the user's file did, or else the fastest result.
};

RunSummary summarise_run(const Report& report);

/// "10:42" today, "25 Dec" earlier this year, and "2024" before that.
QString short_date(const QDateTime& moment);

}  // namespace speedlab
