#include "core/search/even_division.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/graph/components.h"
#include "core/graph/split_check.h"

namespace regio::core {
namespace {

constexpr Index kWorthAThread = 5000;

std::vector<Index> breadthFirst(const Graph& graph, Index start) {
  std::vector<Index> labels = positionsIn({start}, graph.size());
  return spreadLabels(graph, labels, [](Index, Index) { return true; });
}

/// Passes border units from the side that has too much, for as long as that helps. What is out of
/// balance here would later have to be passed along through many regions.
void evenOut(const Graph& graph, const std::vector<double>& sizes, double wanted,
             std::vector<Index> order, Partition& sides) {
  constexpr Index kMostPasses = 4;
  double missing = wanted - sides.sums(sizes)[0];
  std::vector<Index> units = sides.sizes();
  SplitCheck check(graph);
  Index previous = 1;
  for (Index pass = 0, moved = 1; pass < kMostPasses && std::exchange(moved, 0) > 0; ++pass) {
    const Index from = missing > 0 ? 1 : 0;
    const double sign = from == 1 ? 1 : -1;
    // Each side gives up the units that are nearest to the other first.
    if (from != std::exchange(previous, from)) std::reverse(order.begin(), order.end());
    for (const Index unit : order) {
      if (sides[unit] != from || sizes[unit] == 0 || sizes[unit] >= 2 * sign * missing ||
          units[from] == 1 ||
          !anyOf(graph.neighbours(unit), [&](Index other) { return sides[other] != from; }) ||
          check.splits(sides.labels, unit, SplitCheck::kNearby))
        continue;
      sides.labels[unit] = 1 - from;
      missing -= sign * sizes[unit];
      --units[from];
      ++units[1 - from];
      ++moved;
    }
  }
}

/// Two connected sides, the first with about `share` of the total size.
Partition halve(const Graph& graph, const std::vector<double>& sizes, double share,
                Random& random) {
  const std::vector<Index> order =
      breadthFirst(graph, breadthFirst(graph, random.below(graph.size())).back());
  double missing = share * sumOf(sizes);
  std::vector<Index> rest(graph.size(), 0);
  for (Index at = 0; at == 0 || (at + 1 < graph.size() && missing > sizes[order[at]] / 2); ++at) {
    missing -= sizes[order[at]];
    rest[order[at]] = kNone;
  }
  // What the first side has enclosed or cut off joins it.
  const Partition leftovers = pieces(graph, rest);
  const Index largest = positionOfLargest(leftovers.sums(sizes));
  Partition sides{mapped(leftovers.labels, [&](Index piece) { return piece == largest ? 1 : 0; }),
                  2};
  evenOut(graph, sizes, share * sumOf(sizes), order, sides);
  return sides;
}

}  // namespace

Partition divideEvenly(const Graph& graph, const std::vector<double>& sizes, Index count,
                       Random& random) {
  if (count == 1) return Partition::whole(graph.size());
  if (count == graph.size()) return Partition::singletons(count);
  const Index half = count / 2;
  const Partition sides = halve(graph, sizes, static_cast<double>(half) / count, random);
  const std::vector<double> totals = sides.sums(sizes);
  const std::vector<Index> units = sides.sizes();
  const double share = totals[0] > 0 ? totals[0] / (totals[0] + totals[1]) : 0;
  const Index first = std::clamp(static_cast<Index>(std::lround(share * count)),
                                 std::max(1, count - units[1]), std::min(count - 1, units[0]));
  const Members members = sides.members();
  std::array<Partition, 2> divided;
  const auto divide = [&](Index side, Random& draws) {
    const std::vector<Index> nodes = members.copy(side);
    divided[side] = divideEvenly(graph, sizes, nodes, side == 0 ? first : count - first, draws);
  };
  if (graph.size() > kWorthAThread) {
    Random other(random.below(kMostIndex));
    parallelFor(2, [&](Index side) { divide(side, side == 0 ? random : other); });
  } else {
    for (const Index side : {0, 1}) divide(side, random);
  }
  return sides.subdivided([&](Index side, const auto& /*nodes*/) { return divided[side]; });
}

}  // namespace regio::core
