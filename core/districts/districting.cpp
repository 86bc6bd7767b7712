#include "core/districts/districting.h"

#include <deque>

#include "core/base/parallel.h"
#include "core/base/thresholds.h"
#include "core/districts/level.h"
#include "core/districts/plan_scores.h"
#include "core/quality/agreement.h"
#include "core/quality/attribute_scores.h"
#include "core/search/even_division.h"
#include "core/search/feasibility.h"
#include "core/search/local_search.h"
#include "core/search/revision.h"
#include "core/terms/splits.h"

namespace regio::core {
namespace {

constexpr Index kMostExactUnits = 200;
constexpr Index kDescents = 32;

/// Solves one request from the coarsest level of its map down to the units.
class Solver {
 public:
  explicit Solver(const Districting& request, const Progress& progress)
      : request_(request), units_(request), bounds_(request.bounds) {
    bounds_.add(std::make_shared<SumConstraint>(units_.balance(request.deviation)));
    const Partition parts = components(request.neighbours);
    request.bounds.requirePossible(parts, request.count);
    within_ = parts;
    if (revises()) {
      first_ = completedPlan(request.neighbours, request.earlier, request.locked, progress);
      within_ = first_;
    }
    if (request.kept.count > 0) within_ = within_.meet(withLoners(request.kept));
    Random random(kDefaultSeed);
    if (!revises()) first_ = firstPlan(units_, random);
    setPrices(first_);
  }

  double cost(const Partition& plan) const {
    return costOf(units_.problem(finalPrices(), {}), plan);
  }

  Partition solve(SearchOptions options, const Progress& progress) const {
    bounds_.requirePossible(components(request_.neighbours), request_.count);
    if (revises() && request_.kept.count == 0 && isValid(first_)) return first_;
    Partition plan = request_.kept.count > 0 && isFree()
                         ? keepingAreasWhole(options, progress.part(0, 0.3))
                         : Partition();
    if (plan.count == 0) plan = fromAllScales(options, progress.part(0.3, 0.9));
    if (!revises() && prices_.split == 0) return plan;
    // The lesser aims get a search of their own, at their own temperature.
    options.polishes = plan.size() > kMostExactUnits;
    if (options.polishes || !revises()) options.scale = 2;
    options.effort *= options.polishes ? 0.15 : 1;
    return search(units_, finalPrices(), bounds_, plan, options, progress.part(0.9, 1));
  }

  /// The plan with the most equal sums that can be found.
  Partition mostEqual(SearchOptions options, const Progress& progress) const {
    Prices prices;
    prices.balance = 1;
    options.effort *= first_.size() > thresholds.mostUncoarsenedUnits ? 0.2 : 1;
    return search(units_, prices, request_.bounds, first_, options, progress);
  }

  bool isValid(const Partition& plan) const { return bounds_.heldBy(plan); }

 private:
  bool revises() const { return request_.earlier.count > 0; }
  bool isFree() const { return !revises() && request_.centres.empty(); }

  /// Units without a label each get their own.
  static Partition withLoners(Partition areas) {
    for (Index& label : areas.labels) label = label == kNone ? areas.count++ : label;
    return areas;
  }

  /// It need not meet the bounds.
  Partition firstPlan(const Level& level, Random& random) const {
    if (revises()) return level.sampled(first_);
    if (request_.centres.empty())
      return divideParts(level.neighbours(), Bounds({level.balance(request_.count)}),
                         request_.count, random);
    Partition plan = level.sampled({positionsIn(request_.centres, units_.size()), request_.count});
    spreadLabels(level.neighbours(), plan.labels, [](Index, Index) { return true; });
    const auto unreached = unitsWhere(plan.size(), [&](Index at) { return plan[at] == kNone; });
    if (!unreached.empty()) throw PartsError("A part of the map has no centre.", unreached);
    return plan;
  }

  /// Each aim is scaled by its value in a plain plan, so that a link of mean weight costs about 1.
  void setPrices(const Partition& plan) {
    const auto valueOf = [&](double Prices::*aim) {
      Prices only;
      only.*aim = 1;
      const double value = costOf(units_.problem(only, {}), plan);
      return value > 0 ? value : 1;
    };
    const double ends = std::max(1.0, static_cast<double>(request_.neighbours.entryCount()));
    const double perLink = ends / std::max(sumOf(request_.neighbours.strengths()), 1e-300);
    const double links = std::max(1.0, valueOf(&Prices::border) * perLink);
    const double meanSize = sumOf(request_.sizes) / units_.size();
    roundness_ = links / valueOf(&Prices::moment);
    Prices& prices = prices_;
    if (!request_.centres.empty()) {
      prices.travel = 10 * links / valueOf(&Prices::travel);
      // Where few people live, travel alone would leave the borders to chance.
      if (units_.size() > kMostExactUnits) prices.border = 0.3 * perLink;
    } else if (request_.shape != Shape::Inertia || revises()) {
      prices.border = perLink;
    }
    if (isFree() && request_.shape != Shape::Borders)
      prices.moment = (request_.shape == Shape::Round ? 1 : 2) * roundness_;
    // Districts that are all 10% off the mean cost a twentieth as much as the borders.
    if (isFree() && request_.shape == Shape::Round)
      prices.balance = 5 * links * request_.count / square(sumOf(request_.sizes));
    if (request_.values.rows() > 0 && !revises())
      prices.likeness = 4 * links / std::max(totalSquares(request_.values), 1e-300);
    if (revises()) prices.change = 3 / meanSize;
    if (request_.kept.count > 0) prices.split = links / 2;
  }

  /// The price of borders keeps transfers compact. In the end it gives way to moving fewer people,
  /// but entirely only on a small map, where no transfer is large enough to fray.
  Prices finalPrices() const {
    Prices prices = prices_;
    const double factor = !revises() ? 1 : units_.size() <= kMostExactUnits ? 1e6 : 10;
    prices.change *= factor;
    prices.split *= factor;
    return prices;
  }

  /// Meets the bounds and improves, without touching locked districts.
  Partition search(const Level& level, const Prices& prices, const Bounds& bounds,
                   const Partition& start, const SearchOptions& options,
                   const Progress& progress) const {
    const Problem problem = level.problem(prices, bounds);
    const auto work = [&](const Problem& own, const Partition& plan) {
      Partition valid = meetBounds(own, plan, options, false, progress.part(0, 0.2));
      if (revises() && own.pinned.empty() && !own.bounds.heldBy(plan))
        valid = renumberedLike(valid, plan);
      // Tight bounds make many moves fail.
      SearchOptions longer = options;
      longer.effort *= 2;
      return improve(own, valid, longer, progress.part(0.2, 1));
    };
    return revises() ? searchUnlocked(problem, start, request_.locked, work) : work(problem, start);
  }

  /// A plan of whole areas, where one is found. Those above the ceiling stay in units.
  Partition keepingAreasWhole(const SearchOptions& options, const Progress& progress) const {
    Partition areas = request_.kept;
    const std::vector<double> sums = areas.sums(request_.sizes);
    const double ceiling = units_.balance(request_.deviation).high;
    for (Index& area : areas.labels) area = area != kNone && sums[area] <= ceiling ? area : kNone;
    const Level level(units_, pieces(request_.neighbours, withLoners(areas).labels));
    try {
      const Bounds bounds({level.balance(request_.deviation)});
      bounds.requirePossible(components(level.neighbours()), request_.count);
      Random random(options.seed);
      SearchOptions own = options;
      own.effort *= 2;
      const Partition plan = level.groups().mergedBy(
          search(level, prices_, bounds, firstPlan(level, random), own, progress));
      return isValid(plan) ? plan : Partition();
    } catch (const InfeasibleError&) {
      return {};
    } catch (const NotFoundError&) {
      return {};
    }
  }

  /// A large map takes one descent. A small one takes many, from far fewer nodes, since its best
  /// layout may depend on a few narrow places; then the units themselves are searched.
  Partition fromAllScales(SearchOptions options, const Progress& progress) const {
    const Index count = request_.count;
    const Index fewest = std::max(thresholds.mostUncoarsenedUnits, 30 * count);
    if (units_.size() > fewest) {
      // A map of middle size can afford the work of a large one.
      options.effort *= std::max(1.0, usualWork(20'000, 1) / usualWork(units_.size(), 1));
      return descend(fewest, true, options, progress);
    }
    std::vector<Partition> plans(units_.size() > 30 * count ? kDescents : 0);
    parallelFor(sizeOf(plans), [&](Index at) {
      SearchOptions own = options;
      own.seed = Random(options.seed, at).below(kMostIndex);
      own.effort *= 0.4;
      own.persists = false;
      own.mostTasks = 2;
      try {
        plans[at] = descend((15 + 10 * (at % 4)) * count, at % 8 >= 6, own, progress.part(0, 0));
      } catch (const NotFoundError&) {
        // The search on the units is more patient.
      }
    });
    eraseIf(plans, [](const Partition& plan) { return plan.count == 0; });
    const auto merit = [&](const Partition& plan) {
      return -costOf(units_.problem(prices_, {}), plan);
    };
    options.effort *= plans.empty() ? std::min(8.0, units_.size() / 8.0) : 2;
    return search(units_, prices_, bounds_,
                  plans.empty() ? first_ : plans[positionOfLargest(mapped(plans, merit))], options,
                  progress);
  }

  /// Coarsens to about `fewest` nodes, lays the districts out there, and moves their borders on the
  /// way back. What is a short border among large nodes need not be one among units, while a
  /// `round` district stays round.
  Partition descend(Index fewest, bool round, SearchOptions options,
                    const Progress& progress) const {
    Random random(options.seed);
    std::deque<Level> levels;
    for (const Level* last = &units_; last->size() > fewest; last = &levels.back()) {
      progress.check();
      Partition groups = last->clusters(last->sampled(within_), random);
      if (groups.count > 0.8 * last->size()) break;
      levels.emplace_back(*last, std::move(groups));
    }
    Prices prices = prices_;
    if (round && isFree() && request_.shape != Shape::Inertia) prices.moment = 4 * roundness_;
    const double effort = options.effort;
    const bool persists = std::exchange(options.persists, false);
    const Index steps = sizeOf(levels) + 1;
    Partition plan = firstPlan(levels.empty() ? units_ : levels.back(), random);
    for (options.effort *= 0.07; !levels.empty(); levels.pop_back()) {
      const Level& level = levels.back();
      // Large nodes cannot meet tight bounds, and need not: two of them are allowed.
      const Bounds bounds({level.balance(
          std::max(request_.deviation, std::min(0.05, 2.0 * request_.count / level.size())))});
      try {
        plan = search(level, prices, bounds, plan, options,
                      progress.step(steps - 1 - sizeOf(levels), steps));
      } catch (const InfeasibleError&) {
        // The units will show whether the request itself is at fault.
      } catch (const NotFoundError&) {
        // They also have more ways to meet the bounds.
      }
      plan = level.groups().mergedBy(plan);
      options.polishes = true;
      options.effort = effort * 0.04;
    }
    options.effort = effort * 0.15;
    options.persists = persists;
    return search(units_, prices_, bounds_, plan, options, progress.step(steps - 1, steps));
  }

  const Districting& request_;
  Level units_;
  Bounds bounds_;
  Partition within_;  ///< No node spans two of these.
  Partition first_;
  Prices prices_;
  double roundness_ = 0;  ///< The price at which the moment weighs as much as the borders.
};

}  // namespace

Regions districts(const Districting& request, const SearchOptions& options,
                  const Progress& progress) {
  requireWithin("the deviation", request.deviation, 0);
  requireWithin(setting::kRegionCount, request.count, 1);
  requireFinite(request.sizes, "A value of " + request.sizeName);
  if (sumOf(request.sizes) == 0)
    throw InputError(text("There is nothing to balance: ", request.sizeName, " is 0 everywhere."));
  const Solver solver(request, progress);
  const auto advice = [&](const Partition& best) {
    const double least = std::ceil(1e5 * largestDeviation(request.sizes, best)) / 1e3;
    return text("The best plan that was found deviates by ", least, "%. Set ", setting::kDeviation,
                " to at least that");
  };
  const auto run = [&](const SearchOptions& own, const Progress& share) {
    try {
      return solver.solve(own, share);
    } catch (const NotFoundError&) {
      Partition plan = solver.mostEqual(own, share.part(1, 1));
      if (solver.isValid(plan)) return plan;
      throw NotFoundError(text("No plan within ", 100 * request.deviation,
                               "% of the mean was found. ", advice(plan), ", or raise ",
                               setting::kEffort, "."));
    } catch (InfeasibleError& error) {
      error.append(text(" ", advice(solver.mostEqual(own, share.part(1, 1))), "."));
      throw;
    }
  };
  return bestOfRuns(options, progress, run,
                    [&](const Partition& plan) { return solver.cost(plan); });
}

}  // namespace regio::core
