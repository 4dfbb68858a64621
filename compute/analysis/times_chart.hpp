// What the Times chart says, apart from how it is drawn.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "compute/analysis/speedup.hpp"

namespace speedlab {

/// The words around a chart, which let an exported picture explain itself.
struct Captions {
  std::string title;
  std::string subtitle;
  std::string footer;
};

/// For the footer of a chart that has such bars.
inline constexpr const char* on_mpi_bars = "MPI: solid is computing, and pale is communication";

struct Bar {
  std::string label;
  Result result;
  std::optional<Speedup> speedup;
  std::string bound{};
  bool of_other_run = false;
  std::string baseline{};  ///< The name of what the speed-up is against.
};

/// The bars of one level on one input.
struct Panel {
  std::string title;
  std::vector<Bar> bars;
  bool of_mistake = false;
  std::vector<BugQuote> bugs{};
  std::string tag{};             ///< Tells its bars from those of the other panels.
  std::string title_to_guess{};  ///< It does not name a mistake.
};

struct TimesChart {
  Captions captions;
  std::vector<Panel> panels;
};

/// As many of a report's results as one chart can show legibly.
struct Page {
  std::string label;
  std::vector<Point> points;
};

/// A page for each input, or several where it has very many bars. If the results of several inputs
/// fit on one page, that page comes first. A `compared` page leaves half its room to another run.
std::vector<Page> pages_of(const Report& report, bool compared = false);

TimesChart times_chart(const Report& report, const Page& page);

/// "Speed-ups are against textbook serial.", for the results on this one's input.
std::string on_baseline(const Report& report, const Result& result);

/// A tooltip's lines.
std::vector<std::string> describe_bar(const std::string& label, const Result& result,
                                      const std::optional<Speedup>& speedup,
                                      const std::string& baseline, const std::string& bound);

inline std::vector<std::string> describe_bar(const Bar& bar) {
  return describe_bar(bar.label, bar.result, bar.speedup, bar.baseline, bar.bound);
}

}  // namespace speedlab
