// A term in the window leads to its entry in Help.
#pragma once

#include <QDesktopServices>
#include <QUrl>

namespace speedlab {

inline constexpr const char* help_scheme = "speedlab-help";

/// `page` is a file of docs/, with any heading's anchor: "glossary.md#block".
inline QUrl help_url(const QString& page) { return QUrl(QString(help_scheme) + ":" + page); }

inline void open_help(const QString& page) { QDesktopServices::openUrl(help_url(page)); }

}  // namespace speedlab
