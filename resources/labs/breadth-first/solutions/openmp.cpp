// The search goes level by level. While the frontier is small, it
// visits the frontier's neighbours. Once it is large, each unreached
// node looks for a neighbour in it, and stops at the first: that skips
// most edges, and each thread writes only to nodes of its own.

#include <algorithm>
#include <vector>

using Nodes = std::vector<int>;

// Too little work to share out.
Nodes top_down(const int* first, const int* neighbour, int* distance,
               const Nodes& frontier, int level) {
  Nodes found;
  for (const int node : frontier) {
    for (int edge = first[node]; edge < first[node + 1]; ++edge) {
      if (distance[neighbour[edge]] != -1) continue;
      distance[neighbour[edge]] = level;
      found.push_back(neighbour[edge]);
    }
  }
  return found;
}

Nodes bottom_up(const int* first, const int* neighbour, int* distance,
                int nodes, const Nodes& frontier, int level) {
  std::vector<bool> is_in_frontier(nodes);
  for (const int node : frontier) is_in_frontier[node] = true;
  Nodes found;
#pragma omp parallel
  {
    Nodes own;
#pragma omp for schedule(dynamic, 1024) nowait
    for (int node = 0; node < nodes; ++node) {
      if (distance[node] != -1) continue;
      for (int edge = first[node]; edge < first[node + 1]; ++edge) {
        if (!is_in_frontier[neighbour[edge]]) continue;
        distance[node] = level;
        own.push_back(node);
        break;
      }
    }
#pragma omp critical
    found.insert(found.end(), own.begin(), own.end());
  }
  return found;
}

void solve(const int* first, const int* neighbour, int* distance,
           int nodes, int start) {
  std::fill_n(distance, nodes, -1);
  distance[start] = 0;
  Nodes frontier{start};
  for (int level = 1; !frontier.empty(); ++level) {
    // From a twentieth on, one of a node's 16 or so neighbours is
    // likely to be in the frontier.
    if (std::ssize(frontier) < nodes / 20) {
      frontier = top_down(first, neighbour, distance, frontier, level);
    } else {
      frontier =
          bottom_up(first, neighbour, distance, nodes, frontier, level);
    }
  }
}
