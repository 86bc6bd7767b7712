#include "core/spatial/proximity.h"

#include "core/base/best_list.h"
#include "core/base/parallel.h"
#include "core/base/random.h"
#include "core/base/thresholds.h"
#include "core/graph/link_budget.h"

namespace regio::core {

Graph nearestNeighbours(const Sites& sites, Index count, const Progress& progress) {
  LinkBudget("The nearest neighbours result", text("Lower ", setting::kNeighbourCount, "."))
      .spend(static_cast<std::size_t>(sites.size()) * std::min(count, sites.size()));
  const BoxTree tree(sites.positions);
  const std::vector<Index> lowest = tree.lowestItems();
  const auto find = [&](Index begin, Index end, std::vector<Link>& links) {
    progress.report(begin, sites.size());
    BestList best(count);
    for (Index unit = begin; unit < end; ++unit) {
      const Box here = Box::at(sites.positions[unit]);
      const auto isHere = [&](Index at) {
        return at >= 0 && at < sites.size() && sites.positions[at] == here.low;
      };
      // In a stack each unit takes those beside it, or all would choose the same few.
      Index first = unit;
      Index last = unit;
      while (last - first < count && (isHere(first - 1) || isHere(last + 1)))
        (isHere(last + 1) && (last - unit <= unit - first || !isHere(first - 1))) ? ++last
                                                                                  : --first;
      if (last - first == count) {
        for (Index other = first; other <= last; ++other) links.push_back({unit, other});
        continue;
      }
      best.clear();
      tree.search(
          [&](Index node) {
            return BestList::Entry(tree.box(node).squaredGap(here), lowest[node]);
          },
          [&](const BestList::Entry& bound) { return best.accepts(bound); },
          [&](Index other, const Box& box) {
            if (other != unit) best.offer({squaredChord(box.low, here.low), other});
          });
      for (const BestList::Entry& entry : best.entries()) links.push_back({unit, entry.second});
    }
  };
  return Graph::linking(sites.size(), parallelCollect<Link>(sites.size(), 1024, find));
}

Graph distanceBand(const Sites& sites, double distance, const Progress& progress) {
  const BoxTree tree(sites.positions);
  requireWithin(setting::kNeighbourDistance, distance, 0, kInfinity);
  // A pair at exactly the distance stays in, whatever the rounding.
  const double limit = square(sites.surface.chord(distance) * (1 + 1e-9));
  LinkBudget budget("Units lie within the distance",
                    text("Lower ", setting::kNeighbourDistance,
                         ", and remove units that lie on top of each other."));
  const auto find = [&](Index begin, Index end, std::vector<Link>& links) {
    progress.report(begin, sites.size());
    for (Index unit = begin; unit < end; ++unit) {
      const Box here = Box::at(sites.positions[unit]);
      tree.scan([&](Index node) { return tree.box(node).squaredGap(here) <= limit; },
                [&](Index other, const Box& box) {
                  if (other > unit && squaredChord(box.low, here.low) <= limit)
                    links.push_back({unit, other});
                });
    }
    budget.spend(links.size());
  };
  return Graph::linking(sites.size(), parallelCollect<Link>(sites.size(), 64, find));
}

std::vector<double> nearestDistances(const Sites& sites, const BoxTree& tree) {
  std::vector<double> distances(sites.size());
  parallelBlocks(sites.size(), 1024, [&](Index begin, Index end) {
    for (Index unit = begin; unit < end; ++unit) {
      const Box here = Box::at(sites.positions[unit]);
      double best = kInfinity;
      tree.search(
          [&](Index node) {
            const Box& box = tree.box(node);
            return box.low == here.low && box.high == here.low ? kInfinity : box.squaredGap(here);
          },
          [&](double bound) { return bound < best; },
          [&](Index, const Box& box) {
            const double gap = squaredChord(box.low, here.low);
            if (gap > 0) best = std::min(best, gap);
          });
      distances[unit] = best == kInfinity ? best : sites.surface.arc(std::sqrt(best));
    }
  });
  return distances;
}

double meanDistance(const Sites& sites) {
  constexpr Index kSample = 2'000'000;
  const Index count = sites.size();
  double sum = 0;
  if (count <= std::max(1, thresholds.mostExactMeanUnits)) {
    for (Index a = 0; a < count; ++a) {
      for (Index b = 0; b < a; ++b) sum += sites.distance(a, b);
    }
    return count < 2 ? 0 : sum / (count * (count - 1.0) / 2);
  }
  Random random(kDefaultSeed);
  for (Index draw = 0; draw < kSample; ++draw) {
    const auto a = static_cast<Index>(static_cast<std::int64_t>(draw) * count / kSample);
    sum += sites.distance(a, (a + 1 + random.below(count - 1)) % count);
  }
  return sum / kSample;
}

}  // namespace regio::core
