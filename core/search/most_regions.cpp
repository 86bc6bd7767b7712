#include "core/search/most_regions.h"

#include <utility>

#include "core/base/thresholds.h"
#include "core/graph/components.h"
#include "core/search/even_division.h"
#include "core/search/feasibility.h"
#include "core/search/race.h"

namespace regio::core {
namespace {

/// Halves random regions, those with more to spare more often, until there are `count`.
Partition withHalved(const Graph& neighbours, const std::vector<double>& sizes,
                     const Partition& regions, Index count, Random& random) {
  std::vector<double> totals = regions.sums(sizes);
  for (double& total : totals) {
    const double luck = random.uniform();
    total *= luck * luck * luck;
  }

  const Members members = regions.members();
  Partition result = regions;
  for (const Index region : orderOf(totals, std::greater<>())) {
    if (result.count == count || members[region].size() < 2) continue;
    const std::vector<Index> units = members.copy(region);
    const Partition halves = divideEvenly(neighbours, sizes, units, 2, random);
    for (Index at = 0; at < sizeOf(units); ++at) {
      if (halves[at] == 1) result.labels[units[at]] = result.count;
    }
    ++result.count;
  }
  return result;
}

/// Searches one connected part of the map. A count is tried by making that many regions, whatever
/// the bounds, and letting the regions that fall short draw on the slack of the others.
std::optional<Partition> searchPart(const Graph& neighbours, const Bounds& bounds, CountRange range,
                                    const SearchOptions& options, const Progress& progress) {
  const Index units = neighbours.size();
  const std::vector<double> sizes = bounds.sizes(units);
  const double work = options.effort * std::min(2e3 * units, 2e5 + 50.0 * units);
  std::optional<Partition> best;
  Index attempts = 0;
  bool failed = false;
  // The `quick` tries start from the best plan. Every other `patient` one divides the map anew.
  const auto attempt = [&](Index count, Index quick = 0, Index patient = 2) {
    std::optional<Partition> found =
        firstFound(quick + patient, progress, [&](Index at, const Progress& own) {
          Random random(options.seed, attempts + at);
          const bool fresh =
              !best || count > 2 * best->count || (at >= quick && (at - quick) % 2 == 0);
          const Partition start = fresh ? divideEvenly(neighbours, sizes, count, random)
                                        : withHalved(neighbours, sizes, *best, count, random);
          return start.count == count
                     ? repair(neighbours, bounds, start, at < quick ? work / 20 : work, random, own)
                     : std::nullopt;
        });
    attempts += quick + patient;
    failed = failed || !found;
    if (found) best = found;
    return found.has_value();
  };

  if (range.fewest == 1) best = Partition::whole(units);
  // Between floors and ceilings the middle count leaves most room; then ever finer fractions.
  for (Index step = 1; !best && step < 16; ++step) {
    double fraction = 0;
    for (Index bits = step, scale = 2; bits > 0; bits /= 2, scale *= 2)
      fraction += static_cast<double>(bits % 2) / scale;
    attempt(range.fewest + static_cast<Index>(fraction * (range.most - range.fewest + 1)));
  }
  if (!best) return best;

  // The highest count is usually near the top, so the first probes go there.
  for (Index limit = range.most; best->count < limit;) {
    progress.report(best->count, range.most);
    const Index count = limit - (limit - best->count - 1) / (failed ? 2 : 16);
    if (!attempt(count)) limit = count - 1;
  }
  // Slack that large units hem in can only be used where it lies. A small map is cheap to comb for
  // it.
  const Index patience = std::min(20, thresholds.mostRetriedUnits / units);
  while (best->count < range.most && attempt(best->count + 1, 8 * patience, 2 * patience / 3))
    progress.report(best->count, range.most);
  return best;
}

}  // namespace

Partition mostRegions(const Graph& neighbours, const Bounds& bounds, const SearchOptions& options,
                      const Progress& progress) {
  if (!bounds.hasFloor()) {
    throw InputError(text("Max-p needs a floor: set ", setting::kFewestUnits, ", or ",
                          setting::kBoundField, " with ", setting::kBoundMinimum, "."));
  }
  requireWithin(setting::kEffort, options.effort, 0, 1e6);
  const Partition parts = components(neighbours);
  const std::vector<CountRange> ranges = bounds.countRanges(parts);
  double done = 0;
  return parts.subdivided([&](Index part, const std::vector<Index>& units) {
    const double from =
        std::exchange(done, done + static_cast<double>(units.size()) / neighbours.size());
    const std::optional<Partition> own =
        searchPart(neighbours.subgraph(units), bounds.subset(units), ranges[part], options,
                   progress.part(from, done));
    if (own) return *own;
    throw NotFoundError(text("No regions within the bounds were found, though the totals do not "
                             "rule them out. Widen the bounds, or raise ",
                             setting::kEffort, "."),
                        parts.count > 1 ? units : std::vector<Index>());
  });
}

}  // namespace regio::core
