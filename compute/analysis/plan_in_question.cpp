#include "compute/analysis/plan_in_question.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <sstream>

#include "compute/model/workload.hpp"

namespace speedlab {

Plan plan_in_question(const Lesson& lesson) {
  Plan plan = lesson.plan;
  std::erase(plan.levels, tuned_level);
  std::erase(plan.levels, pinned_level);
  if (plan.levels.size() <= 2 || lesson.text.expectations.empty()) return plan;

  std::string figure = lesson.text.expectations.front().figure;
  std::ranges::replace(figure, '/', ' ');
  std::istringstream text(figure);
  const std::set<std::string> words(std::istream_iterator<std::string>(text), {});
  Plan compared = plan;
  std::erase_if(compared.levels, [&](const std::string& level) { return !words.contains(level); });
  if (compared.levels.size() != 2) return plan;
  std::erase_if(compared.backends,
                [&](Backend backend) { return !words.contains(std::string(id_of(backend))); });
  if (compared.backends.empty()) compared.backends = plan.backends;
  return compared;
}

}  // namespace speedlab
