#include "core/search/feasibility.h"

#include <map>
#include <queue>

#include "core/base/parallel.h"
#include "core/base/thresholds.h"
#include "core/search/carving.h"
#include "core/search/even_division.h"
#include "core/search/local_search.h"
#include "core/search/race.h"
#include "core/search/schedule.h"
#include "core/terms/border_length.h"

namespace regio::core {
namespace {

constexpr Index kAttempts = 16;
/// Carving lists too many sets where regions are large.
constexpr Index kSmallRegion = 25;

/// What is known of one part of the map, by its number of regions.
struct Part {
  std::vector<Index> units;
  CountRange range;
  double size = 0;
  std::map<Index, Partition> plans = {};
  std::map<Index, Index> failures = {};

  /// The doubt that `count` regions will do. A count that failed is doubted more each time, and
  /// of the others those near `share`, the part's due by its size, are likeliest.
  double doubt(Index count, double share) const {
    if (plans.count(count) > 0) return 0;
    const auto failed = failures.find(count);
    const double gap = std::abs(count - share);
    return (failed == failures.end() ? 0.1 : failed->second) + 0.1 * gap / (gap + 1) +
           1e-3 * gap * gap / (share + 1);
  }
};

/// A number of regions for each part. The totals only bound these numbers: three towns of 60 need
/// three regions under a ceiling of 100. So regions pass from part to part while that lessens the
/// doubt.
std::vector<Index> shareOut(const std::vector<Part>& parts, Index count) {
  std::vector<Index> counts = mapped(parts, [](const Part& part) { return part.range.fewest; });
  std::priority_queue<std::pair<double, Index>> claims;
  const auto claim = [&](Index at) {
    if (counts[at] < parts[at].range.most) claims.emplace(parts[at].size / (counts[at] + 0.5), at);
  };
  for (Index at = 0; at < sizeOf(parts); ++at) claim(at);
  for (Index left = count - sumOf(counts); left > 0; --left) {
    const Index at = claims.top().second;
    claims.pop();
    ++counts[at];
    claim(at);
  }
  const std::vector<Index> shares = counts;
  const auto relief = [&](Index at, Index step) {
    const Part& part = parts[at];
    if (counts[at] + step < part.range.fewest || counts[at] + step > part.range.most)
      return -kInfinity;
    return part.doubt(counts[at], shares[at]) - part.doubt(counts[at] + step, shares[at]);
  };
  for (bool passed = true; std::exchange(passed, false);) {
    for (Index at = 0; at < sizeOf(parts); ++at) {
      if (parts[at].failures.empty()) continue;
      for (const Index step : {1, -1, 2, -2, 3, -3}) {
        const auto both = [&](Index other) {
          return other == at ? 0 : relief(at, step) + relief(other, -step);
        };
        const Index other = positionOfLargest(mapped(sequence(sizeOf(parts)), both));
        if (both(other) <= 1e-9) continue;
        counts[at] += step;
        counts[other] -= step;
        passed = true;
      }
    }
  }
  return counts;
}

std::vector<Part> partsOf(const Partition& all, const Bounds& bounds,
                          const std::vector<double>& sizes) {
  const std::vector<double> totals = all.sums(sizes);
  const std::vector<CountRange> ranges = bounds.countRanges(all);
  const Members members = all.members();
  return mapped(sequence(all.count), [&](Index at) {
    return Part{members.copy(at), ranges[at], totals[at]};
  });
}

/// One round of tries at a connected map. Later rounds are more patient, and where regions are so
/// small that they must fit like a jigsaw they also make more tries.
std::optional<Partition> dividePart(const Graph& neighbours, const Bounds& bounds, Index count,
                                    Index round, double effort, Seed seed,
                                    const Progress& progress) {
  const Index units = neighbours.size();
  const bool isJigsaw = units <= std::min(kMostCarvedUnits, kSmallRegion * count);
  const double work = usualWork(units, effort) * (1 + round / 2.0);
  return firstFound(isJigsaw && round >= 6 ? 6 : 2, progress, [&](Index at, const Progress& own) {
    Random random(seed, 1 + at);
    if (isJigsaw && at % 2 == 1) return carve(neighbours, bounds, count, 4 * work, random, own);
    const Partition even = divideEvenly(neighbours, bounds.sizes(units), count, random);
    return repair(neighbours, bounds, even, work, random, own, round + 3 * at);
  });
}

/// Divides each part of the map afresh, and keeps the parts that succeed.
std::optional<Partition> divideAfresh(const Problem& problem, Index count, double effort, Seed seed,
                                      const Progress& progress) {
  const Partition all = components(problem.neighbours);
  problem.bounds.requirePossible(all, count);
  const std::vector<double> sizes = problem.bounds.sizes(all.size());
  std::vector<Part> parts = partsOf(all, problem.bounds, sizes);
  const Index rounds = all.count > 1 ? kAttempts : kAttempts * 3 / 4;
  for (Index round = 0; round < rounds; ++round) {
    progress.report(round, rounds);
    const std::vector<Index> counts = shareOut(parts, count);
    const auto open =
        unitsWhere(all.count, [&](Index at) { return parts[at].plans.count(counts[at]) == 0; });
    std::vector<std::optional<Partition>> found(open.size());
    parallelFor(sizeOf(open), [&](Index at) {
      const std::vector<Index>& units = parts[open[at]].units;
      found[at] = dividePart(problem.neighbours.subgraph(units), problem.bounds.subset(units),
                             counts[open[at]], round, effort, seed + round, progress);
    });
    bool complete = true;
    for (std::size_t at = 0; at < open.size(); ++at) {
      const std::optional<Partition>& plan = found[at];
      Part& part = parts[open[at]];
      if (plan) {
        part.plans[counts[open[at]]] = *plan;
      } else {
        ++part.failures[counts[open[at]]];
        complete = false;
      }
    }
    if (complete)
      return all.subdivided([&](Index at, const auto&) { return parts[at].plans[counts[at]]; });
  }
  return std::nullopt;
}

}  // namespace

Partition divideParts(const Graph& neighbours, const Bounds& bounds, Index count, Random& random) {
  const Partition all = components(neighbours);
  bounds.requirePossible(all, count);
  const std::vector<double> sizes = bounds.sizes(all.size());
  const std::vector<Index> counts = shareOut(partsOf(all, bounds, sizes), count);
  return all.subdivided([&](Index at, const std::vector<Index>& units) {
    return divideEvenly(neighbours, sizes, units, counts[at], random);
  });
}

std::optional<Partition> repair(const Graph& neighbours, const Bounds& bounds,
                                const Partition& start, double work, Random random,
                                const Progress& progress, Index attempt) {
  // Short borders keep units free to move.
  const Problem problem(neighbours, BorderLength(neighbours, 1), bounds);
  // Such a start is nearly in balance, which straightening its borders must not undo.
  SearchOptions options;
  options.firstPrice = 4;
  Schedule schedule(problem, start, options, random, progress);
  std::optional<Partition> found = schedule.repaired(work, attempt);
  if (found || attempt == 0 || start.size() > 4 * kSmallRegion * start.count) return found;
  return recarve(neighbours, bounds, schedule.nearest(), 8 * work, random, progress);
}

Partition meetBounds(const Problem& problem, const Partition& start, const SearchOptions& options,
                     bool otherCounts, const Progress& progress) {
  if (problem.bounds.heldBy(start)) return start;
  const double effort = std::max(options.effort, 1.0);
  const double share = effort * thresholds.repairEffort;
  const auto repaired = [&](Index attempt, const Progress& own) {
    SearchOptions annealing;
    annealing.scale = options.scale;
    return Schedule(problem, start, annealing, Random(options.seed, attempt), own)
        .repaired(usualWork(start.size(), share) * (1 + attempt / 2.0), attempt);
  };
  // A fresh division would not keep the pinned units in their regions.
  const bool afresh = options.persists && problem.pinned.empty();
  std::optional<Partition> found =
      firstFound(options.persists && !afresh ? kAttempts / 2 : 1, progress, repaired);
  if (!found && afresh) found = divideAfresh(problem, start.count, share, options.seed, progress);
  if (found) return *found;
  throw NotFoundError(
      text("A plan of ", start.count,
           " regions within the bounds was not found, though the totals do not rule one out. Widen "
           "the bounds",
           otherCounts ? ", or ask for another number of regions" : "",
           options.effortIsSetting ? text(", or raise ", setting::kEffort, " above ", effort) : "",
           "."));
}

}  // namespace regio::core
