#pragma once

#include <set>
#include <string>

namespace speedlab {

std::set<std::string> classes_defined_in(std::string_view code);

/// Mends what nvcc takes and Clang does not, and keeps every line in its place: Visual Studio's
/// `k << <1, 2 >> > ()`, `__shared__ alignas(16)`, a `main` without its `int`, and a __shared__
/// variable of one of `classes`, which may have a constructor.
std::string respelt_for_clang(const std::string& code, const std::set<std::string>& classes);

}  // namespace speedlab
