#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "core/base/partition.h"
#include "core/graph/graph.h"

namespace regio::core {

/// The connected components, numbered by their lowest node.
Partition components(const Graph& graph);

/// The connected pieces of each group; a node without a label is in none.
Partition pieces(const Graph& graph, const std::vector<Index>& labels);

/// How many of the `pieces` each group has.
std::vector<Index> piecesPerGroup(const Partition& pieces, const Partition& groups);

/// The labelled nodes that are not in the largest of their group's `pieces`.
std::vector<Index> outsideLargestPieces(const Partition& pieces, const Partition& groups);

/// Whether each node's piece of its group would fall apart without it (Hopcroft and Tarjan 1973).
std::vector<bool> cutNodes(const Graph& graph, const std::vector<Index>& labels);

/// Gives each unlabelled node the label of the fewest-hops labelled one, stepping from `a` to `b`
/// only where `allowed(a, b)`. Nodes out of reach stay unlabelled. Returns the labelled nodes in
/// breadth-first order.
template <class Allowed>
std::vector<Index> spreadLabels(const Graph& graph, std::vector<Index>& labels,
                                const Allowed& allowed) {
  auto queue = unitsWhere(graph.size(), [&](Index node) { return labels[node] != kNone; });
  for (std::size_t head = 0; head < queue.size(); ++head) {
    const Index node = queue[head];
    for (const Index next : graph.neighbours(node)) {
      if (labels[next] != kNone || !allowed(node, next)) continue;
      labels[next] = labels[node];
      queue.push_back(next);
    }
  }
  return queue;
}

/// "2 parts of 4 and 2 units", for messages.
std::string describeParts(const Partition& parts);

/// The numbers of regions that the totals leave possible.
struct CountRange {
  Index fewest = 0;
  Index most = 0;

  void narrow(CountRange to) { *this = {std::max(fewest, to.fewest), std::min(most, to.most)}; }
};

/// @throws InfeasibleError unless `count` regions, none spanning two `parts`, can cover the units.
/// A count of 0 is to be chosen, up to `mostCount` (0: no limit). The advice stays within
/// `allowed`.
void requireRoomFor(Index count, Index mostCount, const Partition& parts,
                    CountRange allowed = {1, kMostIndex});

}  // namespace regio::core
