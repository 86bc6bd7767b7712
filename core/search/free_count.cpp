#include "core/search/free_count.h"

#include <queue>

#include "core/base/parallel.h"
#include "core/search/even_division.h"
#include "core/search/feasibility.h"
#include "core/search/local_search.h"
#include "core/search/schedule.h"

namespace regio::core {
namespace {

/// Calls `search(problem, plan)` with the regions that have units, numbered without gaps.
template <class Search>
Partition amongRemaining(const Problem& problem, const Partition& plan, const Search& search) {
  const Partition remaining =
      Partition::of(mapped(plan.sizes(), [](Index size) { return size > 0 ? 0 : kNone; }));
  return searchApart(problem, plan, remaining, [&](const Problem& own, Partition start, Index) {
    return search(own, std::move(start));
  });
}

Partition nearestToBounds(const Problem& problem, Partition plan, const SearchOptions& options,
                          Index round, const Progress& progress) {
  constexpr Index kAttempts = 4;
  const auto merit = [&](const Partition& at) {
    const std::vector<double> violations = problem.bounds.violations(at);
    return std::pair(std::count(violations.begin(), violations.end(), 0), -costOf(problem, at));
  };
  std::vector<Partition> found(kAttempts);
  parallelFor(kAttempts, [&](Index attempt) {
    Schedule schedule(problem, plan, options, Random(options.seed + round, attempt), progress);
    const double work = usualWork(plan.size(), options.effort) / kAttempts;
    schedule.repaired(work / schedule.effortPerMove(), attempt);
    found[attempt] = schedule.nearest();
  });
  return found[positionOfLargest(mapped(found, merit))];
}

/// Each region's violations that dividing it cannot mend, and the regions that it must become.
std::pair<std::vector<double>, std::vector<Index>> breachesOf(const Bounds& bounds,
                                                              const Partition& plan) {
  std::vector<double> shortfalls(plan.count, 0);
  std::vector<Index> pieces(plan.count, 1);
  const std::vector<Index> sizes = plan.sizes();
  for (const auto& constraint : bounds.list()) {
    const Matrix loads = constraint->loads(plan);
    for (Index at = 0; at < plan.count; ++at) {
      if (sizes[at] == 0) continue;
      shortfalls[at] += constraint->shortfall(loads[at]);
      pieces[at] = std::clamp(constraint->countRange(loads[at]).fewest, pieces[at], sizes[at]);
    }
  }
  return {shortfalls, pieces};
}

/// The worst first, and no two side by side: what one leaves may mend the other.
std::vector<bool> worstApart(const Graph& adjacent, const std::vector<double>& shortfalls) {
  std::vector<bool> chosen(adjacent.size(), false);
  for (const Index region : orderOf(shortfalls, std::greater<>())) {
    chosen[region] = shortfalls[region] > 0 &&
                     !anyOf(adjacent.neighbours(region), [&](Index at) { return chosen[at]; });
  }
  return chosen;
}

Partition divided(const Problem& problem, Partition plan, const std::vector<Index>& pieces,
                  Random& random) {
  const std::vector<double> sizes = problem.bounds.sizes(plan.size());
  const Members members = plan.members();
  for (Index region = 0; region < members.size(); ++region) {
    if (pieces[region] == 1) continue;
    const std::vector<Index> units = members.copy(region);
    const Partition own = divideEvenly(problem.neighbours, sizes, units, pieces[region], random);
    for (Index at = 0; at < own.size(); ++at) {
      if (own[at] > 0) plan.labels[units[at]] = plan.count + own[at] - 1;
    }
    plan.count += own.count - 1;
  }
  return Partition::of(std::move(plan.labels));
}

}  // namespace

Partition withoutRegions(const Problem& problem, Partition plan, const std::vector<bool>& doomed) {
  const std::vector<std::unique_ptr<Term>> terms = problem.terms();
  for (const auto& term : terms) term->start(plan);
  std::priority_queue<std::tuple<double, Index, Index>> offers;
  const auto offer = [&](Index unit, Index to) {
    if (!doomed[plan[unit]] || doomed[to]) return;
    double cost = 0;
    for (const auto& term : terms) cost += term->moveCost(unit, to, plan.labels);
    offers.emplace(-cost, unit, to);
  };
  for (Index unit = 0; unit < plan.size(); ++unit) {
    for (const Index other : problem.neighbours.neighbours(unit)) offer(unit, plan[other]);
  }
  while (!offers.empty()) {
    const auto [gain, unit, to] = offers.top();
    offers.pop();
    if (!doomed[plan[unit]]) continue;
    for (const auto& term : terms) term->move(unit, plan[unit], to);
    plan.labels[unit] = to;
    for (const Index other : problem.neighbours.neighbours(unit)) offer(other, to);
  }
  return plan;
}

Partition meetBoundsAtAnyCount(const Problem& problem, Partition plan, const SearchOptions& options,
                               const Progress& progress) {
  constexpr Index kMostDivisions = 8;
  const CountRange range = problem.bounds.requirePossible(components(problem.neighbours));
  Random random(options.seed);
  for (Index round = 0, divisions = 0; divisions < kMostDivisions; ++round) {
    progress.report(round, round + 2);
    plan = amongRemaining(problem, plan, [&](const Problem& own, Partition start) {
      const bool possible =
          options.effort > 0 && start.count >= range.fewest && start.count <= range.most;
      return possible && !own.bounds.heldBy(start)
                 ? nearestToBounds(own, std::move(start), options, round, progress.part(0, 0))
                 : start;
    });
    const auto [shortfalls, pieces] = breachesOf(problem.bounds, plan);
    if (sumOf(pieces) > plan.count) {
      plan = divided(problem, std::move(plan), pieces, random);
      ++divisions;
    } else if (sumOf(shortfalls) > 0) {
      const std::vector<bool> doomed = worstApart(problem.neighbours.contracted(plan), shortfalls);
      plan = withoutRegions(problem, std::move(plan), doomed);
    } else {
      return plan;
    }
  }
  // Floors and ceilings are too close for merging and dividing to settle.
  const Index count =
      std::clamp(Partition::of(plan.labels).count, range.fewest, (range.fewest + range.most) / 2);
  return meetBounds(problem, divideParts(problem.neighbours, problem.bounds, count, random),
                    options, false, progress.part(1, 1));
}

Partition improveRemaining(const Problem& problem, const Partition& plan,
                           const SearchOptions& options, const Progress& progress) {
  return amongRemaining(problem, plan, [&](const Problem& own, const Partition& start) {
    return improve(own, start, options, progress);
  });
}

}  // namespace regio::core
