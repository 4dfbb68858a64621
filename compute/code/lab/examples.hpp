// What the labs in resources/labs/ are called. A new folder there needs no other change.
#pragma once

#include <string>
#include <vector>

namespace speedlab {

struct ExampleLab {
  std::string name;
  std::string title;
  std::string description;
};

/// The first is the simplest, which a new lab starts as. The others follow by name.
std::vector<ExampleLab> example_labs();

}  // namespace speedlab
