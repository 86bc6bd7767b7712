#include "core/search/local_search.h"

#include "core/base/parallel.h"
#include "core/base/thresholds.h"
#include "core/quality/agreement.h"
#include "core/search/schedule.h"

namespace regio::core {
namespace {

constexpr Index kGroupSize = 8;

/// Random connected groups of up to `size` nodes.
Partition randomGroups(const Graph& graph, Index size, Random& random) {
  Partition groups{std::vector<Index>(graph.size(), kNone), 0};
  for (const Index seed : random.permutation(graph.size())) {
    if (groups[seed] != kNone) continue;
    std::vector<Index> members{seed};
    groups.labels[seed] = groups.count;
    for (Index head = 0; head < sizeOf(members); ++head) {
      for (const Index next : graph.neighbours(members[head])) {
        if (groups[next] != kNone || sizeOf(members) == size) continue;
        groups.labels[next] = groups.count;
        members.push_back(next);
      }
    }
    ++groups.count;
  }
  return groups;
}

/// `plan` with the changes of each of `variants` that lowers its cost, the best first. The cost is
/// a sum over the regions, so changes to different regions add up.
Partition withBestChanges(const Problem& problem, const Partition& plan,
                          const std::vector<Partition>& variants,
                          const std::vector<double>& costs) {
  const double usual = costOf(problem, plan);
  Partition result = plan;
  std::vector<bool> taken(plan.count, false);
  for (const Index at : orderOf(costs)) {
    if (costs[at] >= usual) break;
    const Partition& variant = variants[at];
    const auto moved =
        unitsWhere(plan.size(), [&](Index unit) { return variant[unit] != plan[unit]; });
    if (anyOf(moved, [&](Index unit) { return taken[plan[unit]] || taken[variant[unit]]; }))
      continue;
    for (const Index unit : moved) {
      taken[plan[unit]] = taken[variant[unit]] = true;
      result.labels[unit] = variant[unit];
    }
  }
  return result;
}

/// In each round, many tasks start from the best plan. Every fourth round cools the whole map. The
/// others recombine a few regions at a time, so that their gains mostly add up.
Partition improveWhole(const Problem& problem, Partition plan, const SearchOptions& options,
                       double work, const Progress& progress) {
  // A task must be worth setting up its own copy of the plan.
  const bool recombines = Schedule::recombines(problem, options);
  const double affordable = work / (8.0 * plan.size());
  const auto tasks = static_cast<Index>(std::clamp<double>(affordable, 2, options.mostTasks));
  const auto rounds =
      static_cast<Index>(std::clamp(affordable / tasks, 1.0, recombines ? 16.0 : 1.0));
  const Index coolings = blockCount(rounds, 4);
  const double cooling = work * std::max(0.5, coolings / static_cast<double>(rounds));
  for (Index round = 0; round < rounds; ++round) {
    std::vector<Partition> found(tasks);
    std::vector<double> costs(tasks);
    parallelFor(tasks, [&](Index at) {
      Schedule schedule(problem, plan, options, Random(options.seed, round * tasks + at),
                        progress.step(round, rounds).part(0, 0));
      found[at] = round % 4 == 0
                      ? schedule.improved(cooling / coolings / tasks)
                      : schedule.recombined((work - cooling) / (rounds - coolings) / tasks);
      // Scored afresh, since running totals drift.
      costs[at] = problem.bounds.heldBy(found[at]) ? costOf(problem, found[at]) : kInfinity;
    });
    plan = withBestChanges(problem, plan, found, costs);
  }
  return plan;
}

/// Among many regions some bound is always broken and some change always for the worse, so gains
/// are kept group by group.
Partition improveGroups(const Problem& problem, Partition plan, const SearchOptions& options,
                        double work, const Progress& progress) {
  Random random(options.seed, kMostIndex);
  // Small groups keep each lucky border; large ones let regions change places.
  const Index size = options.polishes ? 3 : kGroupSize;
  // A border moves only while both its regions are in one group, so groups are drawn often.
  const auto rounds = static_cast<Index>(
      options.polishes ? 18 : std::clamp(work / (40.0 * plan.size()), 8.0, 24.0));
  const double workPerUnit = work / rounds / plan.size();
  for (Index round = 0; round < rounds; ++round) {
    progress.report(round, rounds);
    const Partition groups = randomGroups(problem.neighbours.contracted(plan), size, random);
    const Seed seed = random.below(kMostIndex);
    plan = searchApart(problem, plan, groups, [&](const Problem& own, Partition start, Index at) {
      if (start.count == 1 || start.count == start.size()) return start;
      Partition found = Schedule(own, start, options, Random(seed, at), progress.part(0, 0))
                            .improved(workPerUnit * start.size());
      return own.bounds.heldBy(found) ? found : start;
    });
  }
  return plan;
}

}  // namespace

double usualWork(Index units, double effort) {
  requireWithin(setting::kEffort, effort, 0, 1e6);
  return effort * std::min({5e4 * units, 4e6 + 3e3 * units, 4e7 + 100.0 * units});
}

Regions bestOfRuns(const SearchOptions& options, const Progress& progress,
                   const std::function<Partition(const SearchOptions&, const Progress&)>& search,
                   const std::function<double(const Partition&)>& cost) {
  if (options.runs <= 1) return {search(options, progress), {}, {}};
  const std::vector<Partition> plans = mapped(sequence(options.runs), [&](Index run) {
    SearchOptions own = options;
    if (run > 0) own.seed = Random(options.seed, run).below(kMostIndex);
    const Progress share = progress.step(run, options.runs);
    return search(own, run == 0 ? share : share.quiet());
  });
  const auto merit = [&](const Partition& plan) { return std::pair(plan.count, -cost(plan)); };
  const Index best = positionOfLargest(mapped(plans, merit));
  progress.note(text("Kept run ", best + 1, " of ", options.runs, "."));
  return {plans[best], {}, {}, stability(plans, plans[best])};
}

double costOf(const Problem& problem, const Partition& plan) {
  return sumOf(mapped(problem.terms(), [&](const auto& term) { return term->value(plan); }));
}

Partition searchApart(const Problem& problem, const Partition& plan, const Partition& groups,
                      const std::function<Partition(const Problem&, Partition, Index)>& search) {
  const Members regionsOf = groups.members();
  const Members unitsOf = plan.mergedBy(groups).members();
  Partition result = plan;
  parallelFor(groups.count, [&](Index group) {
    const std::vector<Index> units = unitsOf.copy(group);
    const std::vector<Index> regions = regionsOf.copy(group);
    const Graph neighbours = problem.neighbours.subgraph(units);
    const auto ownNumber = [&](Index unit) {
      return static_cast<Index>(std::lower_bound(regions.begin(), regions.end(), plan[unit]) -
                                regions.begin());
    };
    const Partition found = search({problem, Scope{neighbours, units, regions}},
                                   {mapped(units, ownNumber), sizeOf(regions)}, group);
    for (Index at = 0; at < sizeOf(units); ++at) result.labels[units[at]] = regions[found[at]];
  });
  return result;
}

Partition settle(const Problem& problem, Partition plan, Seed seed, const Progress& progress) {
  return Schedule(problem, std::move(plan), {}, Random(seed), progress.part(0, 0)).settled();
}

Partition improve(const Problem& problem, const Partition& start, const SearchOptions& options,
                  const Progress& progress) {
  if (start.count == 1 || start.count == start.size()) return start;
  const double work = usualWork(start.size(), options.effort);
  const bool modest = start.count <= (options.polishes ? 3 : thresholds.mostRegionsAsOne);
  const bool few =
      modest && (problem.bounds.empty() ||
                 (start.count <= kGroupSize && components(problem.neighbours).count == 1));
  const double whole = few ? 1 : modest ? 0.5 : 0;
  const Partition plan =
      whole == 0 ? start
                 : improveWhole(problem, start, options, whole * work, progress.part(0, whole));
  return few ? plan
             : improveGroups(problem, plan, options, (1 - whole) * work, progress.part(whole, 1));
}

}  // namespace regio::core
