#include <algorithm>
#include <cstdlib>
#include <vector>

// The values of the setting "shape".
enum Shape { tangle, chain, islands, star };

int partner_of(int node, int nodes, int shape) {
  if (shape == chain) return std::min(node + 1, nodes - 1);
  if (shape == star) return nodes - 1;
  const int any = std::rand() % nodes;
  if (shape == tangle) return any;
  // An island is the nodes with one remainder by 3.
  const int on_island = any - any % 3 + node % 3;
  return on_island < nodes ? on_island : node;
}

// Each node makes that many links, and each is listed at both ends.
void fill(int* first, int* neighbour, int* /*distance*/, int nodes,
          int /*start*/, int links, int shape) {
  std::vector<int> partner(long{nodes} * links);
  std::fill_n(first, nodes + 1, 0);
  for (long link = 0; link < std::ssize(partner); ++link) {
    partner[link] = partner_of(link / links, nodes, shape);
    ++first[link / links];
    ++first[partner[link]];
  }
  // Each list is filled from its end, which leaves first at its start.
  for (int node = 0; node < nodes; ++node)
    first[node + 1] += first[node];
  for (long link = 0; link < std::ssize(partner); ++link) {
    neighbour[--first[link / links]] = partner[link];
    neighbour[--first[partner[link]]] = link / links;
  }
}
