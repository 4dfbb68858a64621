#include "ui/panels/why/why_sheet.hpp"

#include <algorithm>

#include "compute/analysis/diagnosis_words.hpp"
#include "ui/charts/fitted_chart.hpp"
#include "ui/charts/walk_plot.hpp"
#include "ui/charts/warp_plot.hpp"
#include "ui/common/qt_text.hpp"
#include "ui/common/term_links.hpp"
#include "ui/panels/help/manual_text.hpp"
#include "ui/panels/why/line_words.hpp"

namespace speedlab {
namespace {

QFont heavier(QFont font, double scale) {
  font.setWeight(QFont::DemiBold);
  font.setPointSizeF(scale * font.pointSizeF());
  return font;
}

/// The few lines worth listing, the costliest first. The margin has them all.
std::vector<LineProfile> costliest_lines(std::vector<LineProfile> lines) {
  constexpr std::size_t most_lines = 5;
  std::erase_if(lines, [](const LineProfile& one) { return one.share < 0.02; });
  std::ranges::stable_sort(lines, std::greater(), &LineProfile::share);
  lines.resize(std::min(lines.size(), most_lines));
  return lines;
}

}  // namespace

WhySheet::WhySheet(QString name, const Explained& explained, bool is_own, WhyRequests& requests)
    : name_(std::move(name)), is_own_(is_own), requests_(requests) {
  const int gap = fontMetrics().height() / 2;
  column_->setContentsMargins(gap, gap, gap, gap);
  column_->setSpacing(gap / 2);
  const Diagnosis& diagnosis = explained.diagnosis;
  add_text("headline", diagnosis_headline(diagnosis), Looks::headline);
  const SortedRemarks remarks = sort_remarks(diagnosis);
  add_text("warnings", remarks.warnings);
  add_text("note", explained.note);
  add_text("verdict", diagnosis.verdict, diagnosis.is_measured() ? Looks::faint : Looks::plain);
  add_text("limit", diagnosis.limit);
  add_text("setting", diagnosis.setting, Looks::faint);
  if (is_own && (diagnosis.status == Status::wrong || diagnosis.status == Status::failed))
    add_button("check", "Show Its Faults", [&requests] { Q_EMIT requests.check_wanted(); });
  for (std::size_t index = 0; index < diagnosis.causes.size(); ++index)
    add_cause(diagnosis.causes[index], explained.cures.at(index), static_cast<int>(index) + 1);
  if (!diagnosis.flag_reason.empty()) add_section("Wider vectors");
  add_text("flag-reason", diagnosis.flag_reason);
  add_flag("flag", qt(diagnosis.flag));
  add_lines(explained);
  add_tallies(explained);
  if (!remarks.others.empty()) add_section("How this was found");
  add_text("remarks", remarks.others, Looks::faint);
  column_->addStretch();
}

QLabel* WhySheet::label(const QString& name, const QString& text, Looks looks) const {
  QLabel* made = plain_label(text);
  if (!name.isEmpty()) made->setObjectName(name_ + '-' + name);
  made->setTextInteractionFlags(Qt::TextSelectableByMouse);
  made->setFocusPolicy(Qt::NoFocus);
  made->setIndent(fontMetrics().height() / 4);  // As a link's text is.
  if (looks == Looks::faint) made->setForegroundRole(QPalette::PlaceholderText);
  if (looks == Looks::heading) made->setFont(heavier(font(), 1));
  if (looks == Looks::headline) made->setFont(heavier(font(), 1.2));
  return made;
}

void WhySheet::add_text(const QString& name, const std::string& text, Looks looks) {
  if (text.empty()) return;
  QLabel* added = label(name, qt(text), looks);
  added->setMinimumWidth(1);  // A long word must not widen the sheet.
  column_->addWidget(added);
}

void WhySheet::add_section(const QString& title) {
  auto* rule = new QFrame;
  rule->setFrameShape(QFrame::HLine);
  rule->setForegroundRole(QPalette::Mid);
  rule->setFixedHeight(fontMetrics().height() / 2);
  column_->addWidget(rule);
  add_text("", title.toStdString(), Looks::heading);
}

void WhySheet::add_button(const QString& name, const QString& text,
                          const std::function<void()>& act) {
  auto* button = new QPushButton(QString(text).replace('&', "&&"));
  button->setObjectName(name_ + '-' + name);
  connect(button, &QPushButton::clicked, this, act);
  column_->addWidget(button, 0, Qt::AlignLeft);
}

LinkButton* WhySheet::link(const QString& name, const QString& text,
                           const std::function<void()>& act) const {
  auto* made = new LinkButton(name_ + '-' + name, text);
  made->setMinimumWidth(1);
  connect(made, &LinkButton::clicked, this, act);
  return made;
}

LinkButton* WhySheet::line_link(const QString& name, const SourceLine& place) const {
  const QString title = line_title(place);
  LinkButton* made =
      link(name, fontMetrics().elidedText(title, Qt::ElideMiddle, 10 * fontMetrics().height()),
           [this, place] { Q_EMIT requests_.line_chosen(place); });
  made->setAccessibleName(title);
  made->setToolTip(plain_tooltip("Go to " + title.left(1).toLower() + title.mid(1)));
  return made;
}

void WhySheet::add_cause(const Bottleneck& cause, const CureTitles& cure, int number) {
  const QString name = QString("cause-%1").arg(number);
  const QString title = row_of(cause.kind).title;
  add_section("");
  LinkButton* term = link(name, QString("%1. %2").arg(number).arg(title),
                          [title] { open_help("glossary.md#" + heading_anchor(title)); });
  term->setFont(heavier(font(), 1.1));
  term->setToolTip("What this means, in the glossary");
  auto* top = new QHBoxLayout;
  column_->addLayout(top);
  top->addWidget(term);
  top->addStretch();
  if (cause.place.line > 0) top->addWidget(line_link(name + "-line", cause.place));
  add_text(name + "-evidence", cause.evidence);
  add_text(name + "-advice", cause.advice, Looks::heading);
  add_flag(name + "-flag", qt(cause.flag));
  add_cure(cause.cure, cure, name);

  Chart picture;
  if (cause.walk && !cause.walk->steps.empty()) picture = plot_walk(*cause.walk);
  if (cause.warp) picture = plot_warp(*cause.warp);
  if (!picture) return;
  auto* chart = new FittedChart(title, picture);
  chart->setObjectName(name_ + '-' + name + "-chart");
  column_->addWidget(chart);
}

void WhySheet::add_flag(const QString& name, const QString& flag) {
  if (flag.isEmpty()) return;
  add_button(name, QString(is_own_ ? "Add %1 and Run" : "Explain with %1").arg(flag),
             [this, flag] { Q_EMIT requests_.flag_wanted(flag); });
}

void WhySheet::add_cure(const Cure& cure, const CureTitles& titles, const QString& name) {
  if (!titles.level.empty()) {
    column_->addWidget(link(name + "-cure", "The cure in code: " + qt(titles.level),
                            [this, cure] { Q_EMIT requests_.cure_wanted(cure); }));
  }
  if (!titles.lesson.empty()) {
    column_->addWidget(link(name + "-lesson", "Lesson: " + qt(titles.lesson),
                            [this, cure] { Q_EMIT requests_.lesson_wanted(cure.lesson); }));
  }
}

void WhySheet::add_lines(const Explained& explained) {
  const auto add_list = [&](const QString& title, const QString& name, const auto& entries,
                            const auto& words_of) {
    if (entries.empty()) return;
    add_section(title);
    auto* grid = new QGridLayout;
    column_->addLayout(grid);
    grid->setColumnStretch(1, 1);
    int row = 0;
    for (const auto& entry : entries) {
      const QString own_name = QString("%1-%2").arg(name).arg(row + 1);
      QLabel* words = label(own_name, words_of(entry), Looks::plain);
      words->setContentsMargins(0, fontMetrics().height() / 6, 0, 0);  // Level with the link.
      grid->addWidget(line_link(own_name + "-line", entry.place), row, 0, Qt::AlignTop);
      grid->addWidget(words, row++, 1, Qt::AlignTop);
    }
  };
  add_list("The costliest lines", "costly", costliest_lines(explained.diagnosis.lines),
           [&](const LineProfile& line) { return line_sentences(explained, line); });
  add_list("Hot loops", "loop", explained.diagnosis.loops,
           [](const HotLoop& loop) { return qt(loop_sentence(loop)); });
}

void WhySheet::add_tallies(const Explained& explained) {
  if (explained.diagnosis.tallies.empty()) return;
  add_section("");
  const bool compares = !explained.earlier_tallies.empty();
  auto* grid = new QGridLayout;
  column_->addLayout(grid);
  grid->setColumnStretch(0, 1);
  grid->setHorizontalSpacing(fontMetrics().height() / 2);
  int row = 0;
  const auto add_figure = [&](int column, const QString& name, const QString& text, Looks looks) {
    QLabel* figure = label(name, text, looks);
    figure->setAlignment(Qt::AlignRight | Qt::AlignTop);
    figure->setIndent(0);  // It would also push the figure below its title.
    figure->setWordWrap(text.size() > 16);
    grid->addWidget(figure, row, column);
  };
  grid->addWidget(label("", "Counts", Looks::heading), row, 0);
  if (compares) {
    add_figure(1, "", "Before", Looks::faint);
    add_figure(2, "", "Now", Looks::faint);
  }
  for (const Tally& tally : explained.diagnosis.tallies) {
    grid->addWidget(label("", qt(tally.title), Looks::plain), ++row, 0, Qt::AlignTop);
    const auto earlier = std::ranges::find(explained.earlier_tallies, tally.id, &Tally::id);
    const bool is_known = earlier != explained.earlier_tallies.end();
    if (compares)
      add_figure(1, "before-" + qt(tally.id), is_known ? qt(earlier->text) : "–", Looks::faint);
    add_figure(2, "now-" + qt(tally.id), qt(tally.text),
               is_known && earlier->text != tally.text ? Looks::heading : Looks::plain);
  }
  if (compares && explained.earlier_setting != explained.diagnosis.setting)
    add_text("earlier-setting", "Before: " + explained.earlier_setting, Looks::faint);
}

}  // namespace speedlab
