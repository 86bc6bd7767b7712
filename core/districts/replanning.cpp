#include "core/districts/replanning.h"

#include "core/districts/districting.h"
#include "core/districts/level.h"
#include "core/districts/plan_scores.h"
#include "core/search/even_division.h"
#include "core/search/local_search.h"

namespace regio::core {
namespace {

/// The unlocked districts, each in one piece, and grown over the free units that they can reach.
Partition unlockedOf(const Districting& request) {
  const Partition& earlier = request.earlier;
  const auto isFree = [&](Index unit) {
    return earlier[unit] == kNone || !request.locked[earlier[unit]];
  };
  Partition plan{
      mapped(sequence(earlier.size()), [&](Index at) { return isFree(at) ? earlier[at] : kNone; }),
      earlier.count};
  for (const Index unit : outsideLargestPieces(pieces(request.neighbours, plan.labels), plan))
    plan.labels[unit] = kNone;
  spreadLabels(request.neighbours, plan.labels, [&](Index, Index to) { return isFree(to); });
  return plan;
}

/// Each empty district takes half of the largest.
void fillEmpty(const Districting& request, Partition& plan) {
  Random random(kDefaultSeed);
  const std::vector<Index> sizes = plan.sizes();
  for (Index district = 0; district < plan.count; ++district) {
    if (sizes[district] > 0 || request.locked[district]) continue;
    const std::vector<Index> units =
        plan.members().copy(positionOfLargest(plan.sums(request.sizes)));
    if (units.size() < 2) continue;
    const Partition halves = divideEvenly(request.neighbours, request.sizes, units, 2, random);
    for (const Index at : halves.members().copy(1)) plan.labels[units[at]] = district;
  }
}

/// Runs `search` on the districts of `plan` as a request of their own.
Partition searched(const Districting& whole, const Partition& plan,
                   const std::function<Partition(Districting&)>& search) {
  const std::vector<Index> sizes = plan.sizes();
  const auto numbers = unitsWhere(plan.count, [&](Index at) { return sizes[at] > 0; });
  const auto units = unitsWhere(plan.size(), [&](Index at) { return plan[at] != kNone; });
  if (numbers.size() < 2)
    throw InputError(
        "This needs at least two unlocked districts, and one of them must have units.");
  Districting own{whole.neighbours.subgraph(units),
                  whole.sites.subset(units),
                  gather(whole.sizes, units),
                  sizeOf(numbers),
                  whole.deviation,
                  whole.sizeName};
  if (!whole.areas.empty()) own.areas = gather(whole.areas, units);
  own.earlier = {gather(positionsIn(numbers, plan.count), gather(plan.labels, units)), own.count};
  own.locked.assign(own.count, false);

  // The bounds are those of the whole map, where the locks leave room for that.
  const double mean = sumOf(whole.sizes) / plan.count;
  const double ownMean = sumOf(own.sizes) / own.count;
  const double room = (whole.deviation * mean - std::abs(ownMean - mean)) / ownMean;
  if (room > whole.deviation / 10) own.deviation = room;

  const Partition found = search(own);
  Partition result = whole.earlier;
  for (Index at = 0; at < found.size(); ++at) result.labels[units[at]] = numbers[found[at]];
  return result;
}

}  // namespace

Partition rebalanced(const Districting& request, const Progress& progress) {
  Partition plan = unlockedOf(request);
  fillEmpty(request, plan);
  return searched(request, plan,
                  [&](const Districting& own) { return districts(own, {}, progress).partition; });
}

Partition smoothed(const Districting& request, const Progress& progress) {
  return searched(request, unlockedOf(request), [&](Districting& own) {
    const Level units(own);
    Prices prices;
    prices.border =
        static_cast<double>(own.neighbours.entryCount()) / sumOf(own.neighbours.strengths());
    // Moving a unit of mean size must save a third of a link, so borders keep their course.
    prices.change = units.size() / std::max(sumOf(own.sizes), 1e-300) / 3;
    const double deviation = std::max(own.deviation, largestDeviation(own.sizes, own.earlier));
    SearchOptions options{Acceptance::Annealing, 0.4};
    options.polishes = true;
    return improve(units.problem(prices, Bounds({units.balance(deviation)})), own.earlier, options,
                   progress);
  });
}

}  // namespace regio::core
