#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/graph/graph.h"

namespace regio::core {

/// Divides a connected graph into `count` compact, connected regions of about equal total size,
/// by halving it again and again across its longest extent.
Partition divideEvenly(const Graph& graph, const std::vector<double>& sizes, Index count,
                       Random& random);

/// The same for some connected `nodes` (ascending), by their position in that list.
inline Partition divideEvenly(const Graph& graph, const std::vector<double>& sizes,
                              const std::vector<Index>& nodes, Index count, Random& random) {
  return divideEvenly(graph.subgraph(nodes), gather(sizes, nodes), count, random);
}

}  // namespace regio::core
