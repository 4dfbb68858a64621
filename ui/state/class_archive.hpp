// A class's submissions as one download.
#pragma once

#include <QString>

#include <filesystem>
#include <stop_token>

namespace speedlab {

/// Whether it is a file that is named as a zip or tar archive.
bool is_class_archive(const QString& path);

/// "homework-marks", beside the folder "homework" or the archive "homework.zip".
QString usual_marks_folder_for(const QString& submissions);

/// Unpacks into an empty folder with the system's unzip or tar, and gives the folder in there that
/// holds the students' work. Throws InputError, or Interrupted.
std::filesystem::path unpack_class_archive(const QString& archive, const QString& folder,
                                           const std::stop_token& stop);

}  // namespace speedlab
