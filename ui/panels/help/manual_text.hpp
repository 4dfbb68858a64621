// The pages of docs/ that are built into the program, as text to list and to search.
#pragma once

#include <QStringList>

#include <vector>

namespace speedlab {

/// A heading and what stands under it, without markup.
struct ManualSection {
  QString page;  ///< "labs.md"
  QString page_title;
  QString heading;
  int level = 1;  ///< 1 for the page's title.
  QString text{};

  /// "labs.md#the-sandbox"
  [[nodiscard]] QString address() const;
};

/// The files' names, in the order of the contents.
QStringList manual_pages();

/// Empty if there is no such page.
QString manual_markdown(const QString& page);

/// The anchor that GitHub gives a heading, so that one link works there and here.
QString heading_anchor(const QString& heading);

/// Those of every page, in order.
std::vector<ManualSection> manual_sections();

struct ManualHit {
  const ManualSection* section;
  QString excerpt;
};

/// The sections that hold all the words, whatever their case. Those whose headings hold them come
/// first.
std::vector<ManualHit> search_manual(const std::vector<ManualSection>& sections,
                                     const QStringList& words);

}  // namespace speedlab
