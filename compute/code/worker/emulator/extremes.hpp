// std::max would take <algorithm>, which every check would wait for.
#pragma once

namespace speedlab::worker {

template <class T, class Other>
void raise_to(T& most, Other value) {
  most = value > most ? value : most;
}

}  // namespace speedlab::worker
