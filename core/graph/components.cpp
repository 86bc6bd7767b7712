#include "core/graph/components.h"

#include "core/base/disjoint_sets.h"
#include "core/base/errors.h"

namespace regio::core {

Partition components(const Graph& graph) {
  return pieces(graph, std::vector<Index>(graph.size(), 0));
}

Partition pieces(const Graph& graph, const std::vector<Index>& labels) {
  DisjointSets sets(graph.size());
  bool unlabelled = false;
  for (Index node = 0; node < graph.size(); ++node) {
    unlabelled = unlabelled || labels[node] == kNone;
    for (const Index other : graph.neighbours(node)) {
      if (other >= node) break;
      if (labels[other] == labels[node]) sets.unite(other, node);
    }
  }
  Partition result = sets.partition();
  if (!unlabelled) return result;
  for (Index node = 0; node < graph.size(); ++node) {
    if (labels[node] == kNone) result.labels[node] = kNone;
  }
  return Partition::of(std::move(result.labels));
}

std::vector<Index> piecesPerGroup(const Partition& pieces, const Partition& groups) {
  Partition owners{std::vector<Index>(pieces.count), groups.count};
  for (Index node = 0; node < groups.size(); ++node) {
    if (groups[node] != kNone) owners.labels[pieces[node]] = groups[node];
  }
  return owners.sizes();
}

std::vector<Index> outsideLargestPieces(const Partition& pieces, const Partition& groups) {
  const std::vector<Index> sizes = pieces.sizes();
  std::vector<Index> largest(groups.count, kNone);
  for (Index node = 0; node < groups.size(); ++node) {
    if (groups[node] == kNone) continue;
    Index& piece = largest[groups[node]];
    if (piece == kNone || sizes[pieces[node]] > sizes[piece]) piece = pieces[node];
  }
  return unitsWhere(groups.size(), [&](Index node) {
    return groups[node] != kNone && pieces[node] != largest[groups[node]];
  });
}

std::vector<bool> cutNodes(const Graph& graph, const std::vector<Index>& labels) {
  struct Step {
    Index node;
    Index lowest;  ///< The least depth that a link from the node's subtree reaches.
    const Index* next;
  };
  std::vector<bool> cuts(graph.size(), false);
  std::vector<Index> depths(graph.size(), kNone);
  std::vector<Step> path;
  const auto enter = [&](Index node) {
    depths[node] = sizeOf(path);
    path.push_back({node, depths[node], graph.neighbours(node).begin()});
  };
  for (Index root = 0; root < graph.size(); ++root) {
    if (depths[root] != kNone) continue;
    Index branches = 0;
    for (enter(root); !path.empty();) {
      Step& step = path.back();
      if (step.next != graph.neighbours(step.node).end()) {
        const Index other = *step.next++;
        if (labels[other] != labels[root]) continue;
        if (depths[other] == kNone) {
          enter(other);
        } else {
          step.lowest = std::min(step.lowest, depths[other]);
        }
        continue;
      }
      const Index lowest = step.lowest;
      path.pop_back();
      if (path.empty()) break;
      Step& parent = path.back();
      parent.lowest = std::min(parent.lowest, lowest);
      if (parent.node == root ? ++branches > 1 : lowest >= depths[parent.node])
        cuts[parent.node] = true;
    }
  }
  return cuts;
}

std::string describeParts(const Partition& parts) {
  const std::vector<Index> sizes = parts.largestFirst().sizes();
  const Index shown = std::min<Index>(parts.count, 8);
  std::string list;
  for (Index part = 0; part < shown; ++part)
    list += text(part == 0 ? "" : part + 1 == parts.count ? " and " : ", ", sizes[part]);
  return text(parts.count, " parts of ", list, shown < parts.count ? ", ..." : "", " units");
}

void requireRoomFor(Index count, Index mostCount, const Partition& parts, CountRange allowed) {
  allowed.narrow({parts.count, parts.size()});
  if (count > parts.size()) {
    throw InfeasibleError(text(setting::kRegionCount, " asks for ", count, " regions, but only ",
                               parts.size(), " units can take part. Ask for at most ", allowed.most,
                               "."));
  }
  const Index most = count > 0 ? count : mostCount;
  if (most == 0 || most >= (count > 0 ? parts.count : allowed.fewest)) return;
  const std::string advice =
      text(count > 0 ? ". Ask for" : text(". Raise ", setting::kMostRegions, " to"), " at least ",
           allowed.fewest, ".");
  if (most < parts.count) {
    throw PartsError(text("The map falls into ", describeParts(parts),
                          ", which no region may span, so ", most, " region(s) cannot cover it",
                          advice));
  }
  throw InfeasibleError(text("The bounds are impossible with at most ", most, " regions", advice));
}

}  // namespace regio::core
