#include "core/search/zoning.h"

#include <cmath>

#include "core/graph/components.h"
#include "core/regions/tree_cutting.h"
#include "core/search/feasibility.h"
#include "core/search/local_search.h"
#include "core/search/most_regions.h"
#include "core/search/natural_count.h"
#include "core/search/revision.h"
#include "core/search/segmentation.h"
#include "core/terms/balance.h"
#include "core/terms/border_length.h"
#include "core/terms/inertia.h"

namespace regio::core {
namespace {

/// The terms of a zoning, scaled for plans like `start`.
Problem goalsOf(const ZoningMap& map, const Partition& start, const ZoningOptions& options,
                double priceShare = 1) {
  requireWithin("the compactness", options.compactness.value_or(0), 0);
  requireWithin("the balance", options.balance, 0);
  requireFinite(options.balancedValues, "A value to balance");
  Problem problem(map.neighbours, SumOfSquares(map.values), map.bounds);
  const double total = totalSquares(map.values);
  const double weight = total > 0 ? total : 1;
  const double count = start.count;
  if (!options.compactness) {
    const Residuals noise(map.neighbours, map.values, start);
    // Units that resemble their neighbours repeat each other's evidence.
    const double overlap = std::clamp(noise.moran, 0.0, 0.5);
    problem.add(BorderLength(map.neighbours, priceShare * borderPrice(map.neighbours, noise) *
                                                 (1 + overlap) / (1 - overlap)));
  } else if (const double shape = *options.compactness * weight; shape > 0) {
    // Compact regions hold about 1 / count of the inertia of their part of the map, and have about
    // 4 sqrt(units x count) links between them.
    const Partition parts = components(map.neighbours);
    problem.add(Inertia(map.sites, parts, shape * count / parts.count));
    problem.add(BorderLength(map.neighbours, shape / (4 * std::sqrt(count * start.size()))));
  }
  if (const double sum = sumOf(options.balancedValues); options.balance > 0 && sum != 0) {
    const double scale = 2 * std::sqrt(options.balance * weight * count) / sum;
    problem.add(Balance(mapped(options.balancedValues, [&](double size) { return size * scale; })));
  }
  return problem;
}

/// Improves `start`, which has as many regions as the `tree` method's plan. Where that explains
/// more and the difference is no mere noise, the price of borders was too high. The result is
/// then the cheapest plan that lower prices lead to and that explains as much.
Partition improveOn(const ZoningMap& map, const Partition& tree, const Partition& start,
                    ZoningOptions options, const Progress& progress) {
  const Problem goals = goalsOf(map, tree, options);
  // Borders that cost nothing grow until most units lie on one, and all of those must be tried.
  if (options.compactness == 0) options.search.effort *= 2;
  Partition plan = improve(goals, start, options.search, progress);
  const double toBeat = withinSquares(map.values, tree);
  const Residuals rest(map.neighbours, map.values, plan);
  if (options.compactness || options.balance > 0 || rest.squares <= toBeat || !rest.areSmooth())
    return plan;

  Partition best = tree;
  const auto offer = [&](Partition other) {
    if (map.bounds.heldBy(other) && withinSquares(map.values, other) <= toBeat &&
        costOf(goals, other) < costOf(goals, best))
      best = std::move(other);
  };
  options.search.effort /= 4;
  for (const double priceShare : {0.7, 0.5, 0.3}) {
    const Problem laxer = goalsOf(map, tree, options, priceShare);
    offer(settle(laxer, tree, options.search.seed, progress));
    offer(settle(laxer, plan, options.search.seed, progress));
    if (best == tree || priceShare > 0.6)
      offer(improve(laxer, best, options.search, progress.part(1, 1)));
  }
  return best;
}

}  // namespace

Regions azp(const ZoningMap& map, CountRequest count, const ZoningOptions& options,
            const Progress& progress) {
  SearchOptions search = options.search;
  search.effortIsSetting = true;
  const Segmentation segments(map.neighbours, map.values, progress.part(0, 0.05));
  const CountCriterion criterion = attributeCriterion(map.neighbours, map.values, count, true,
                                                      progress.part(0.05, 0.1), &segments);
  Regions result =
      cutIntoRegions({map.neighbours, SumOfSquares(map.values), map.bounds}, segments.forest(),
                     criterion, count, search, progress.part(0.1, 0.2));
  const Index wanted = result.partition.count;
  const Problem goals = goalsOf(map, result.partition, options);
  const auto cost = [&](const Partition& plan) {
    return plan.count == wanted && map.bounds.heldBy(plan) ? costOf(goals, plan) : kInfinity;
  };
  const auto run = [&](const SearchOptions& own, const Progress& share) {
    // Another start is often better: one that minds the borders, or else another tree's.
    const Partition other = options.compactness != 0
                                ? segments.into(wanted, own.seed, share.part(0, 0.2))
                                : cutTrees(map.values.rows(),
                                           contiguousMerges(map.neighbours, map.values,
                                                            Linkage::Single, LinkageOrder::First),
                                           goals, map.bounds, {wanted, 0}, share.part(0, 0.2))
                                      .finest;
    ZoningOptions seeded = options;
    seeded.search = own;
    const Partition& tree = result.partition;
    return improveOn(map, tree, cost(other) < cost(tree) ? other : tree, seeded,
                     share.part(0.2, 1));
  };
  Regions best = bestOfRuns(search, progress.part(0.2, 1), run, cost);
  return {std::move(best.partition), std::move(result.sweep), std::move(result.hierarchy),
          std::move(best.stability)};
}

Partition refine(const ZoningMap& map, const Partition& start, std::optional<double> compactness,
                 const Progress& progress) {
  return improveOn(map, start, start, {kRefining, compactness, 0, {}}, progress);
}

Regions improvePlan(const ZoningMap& map, const Partition& plan, const std::vector<bool>& locked,
                    const ZoningOptions& options, const Progress& progress) {
  const Partition result = completedPlan(map.neighbours, plan, locked, progress);
  const Problem goals = goalsOf(map, result, options);
  const auto run = [&](SearchOptions search, const Progress& share) {
    search.effortIsSetting = true;
    return searchUnlocked(goals, result, locked, [&](const Problem& own, const Partition& start) {
      return improve(own, meetBounds(own, start, search, false, share.part(0, 0.2)), search,
                     share.part(0.2, 1));
    });
  };
  return bestOfRuns(options.search, progress, run,
                    [&](const Partition& at) { return costOf(goals, at); });
}

Regions maxP(const ZoningMap& map, const ZoningOptions& options, const Progress& progress) {
  std::optional<Problem> goals;
  const auto run = [&](const SearchOptions& search, const Progress& share) {
    const Partition start = mostRegions(map.neighbours, map.bounds, search, share.part(0, 0.5));
    if (!goals) goals.emplace(goalsOf(map, start, options));
    return improve(*goals, start, search, share.part(0.5, 1));
  };
  Regions best = bestOfRuns(options.search, progress, run,
                            [&](const Partition& at) { return costOf(*goals, at); });
  progress.note(text("Found ", best.partition.count, " regions; the totals allow at most ",
                     map.bounds.requirePossible(components(map.neighbours)).most, "."));
  return best;
}

}  // namespace regio::core
