#pragma once

#include <optional>
#include <tuple>

#include "core/base/progress.h"
#include "core/search/moves.h"

namespace regio::core {

/// The schedule of one thread: cycles of cooling the whole map and of recombining regions. Bounds
/// may be broken on the way, at a price that rises in each region for as long as it breaks them.
class Schedule : private Moves {
 public:
  Schedule(const Problem& problem, Partition start, const SearchOptions& options, Random random,
           const Progress& progress)
      : Moves(problem, std::move(start), random, options.scale),
        neighbours_(problem.neighbours),
        acceptance_(options.acceptance),
        polishes_(options.polishes),
        recombines_(recombines(problem, options)),
        progress_(progress),
        barredUntil_(acceptance_ == Acceptance::Tabu ? neighbours_.size() : 0, 0) {
    for (const Index region : focusRegions()) plan.price(region) = options.firstPrice * typicalCost;
  }

  static bool recombines(const Problem& problem, const SearchOptions& options) {
    return !options.polishes && problem.pinned.empty();
  }

  /// The first attempt is hasty. Later ones allow more ragged regions, and change prices slowly, so
  /// that a region that was hard to get right is not given up for its neighbours.
  std::optional<Partition> repaired(double moves, Index attempt = 0) {
    pace_ = attempt > 0 ? Pace{attempt % 2 == 0 ? 1.01 : 1.02, 0.999} : Pace{1.3, 0.97};
    repair(work + static_cast<std::int64_t>(moves), sequence(plan.regions().count),
           attempt > 0 ? std::exp2(attempt / 2 % 4) : 1);
    if (!hasMetBounds()) return std::nullopt;
    plan.restore(Plan::Best);
    return plan.regions();
  }

  double effortPerMove() const { return plan.effortPerMove(); }

  /// The plan that came nearest to the bounds.
  Partition nearest() {
    plan.restore(Plan::Best);
    return plan.regions();
  }

  /// One short cooling, which moves the borders but no region as a whole.
  Partition settled() {
    cool(kSettlingWork * borderLength(), kMild);
    return plan.regions();
  }

  /// The best plan that recombining regions finds within `moves` of work.
  Partition recombined(double moves) {
    for (deadline_ = work + budgetFor(moves); work < deadline_; reportProgress()) tryRecombining();
    plan.restore(Plan::Best);
    return plan.regions();
  }

  /// The best plan within `moves` of work.
  Partition improved(double moves) {
    const std::int64_t budget = budgetFor(moves);
    const std::int64_t cycle = std::min(budget, kLongestCycle * neighbours_.size()) + 1;
    for (deadline_ = work + budget; work < deadline_;) {
      focusOnAll();
      const std::int64_t end = work + cycle;
      cool(recombines_ ? cycle * 3 / 4 : cycle,
           polishes_ ? kPolishing : kHot * std::exp2(2 * random.uniform() - 1));
      noteIfBest();
      if (hasMetBounds() && !plan.isFeasible()) plan.restore(Plan::Best);
      for (; recombines_ && work < end; reportProgress()) tryRecombining();
    }
    plan.restore(Plan::Best);
    focusOnAll();
    descend();
    plan.restore(Plan::Best);
    return plan.regions();
  }

 private:
  // Temperatures, in typical move costs.
  static constexpr double kHot = 1.5;  ///< Where a cooling of the whole map starts.
  static constexpr double kPolishing = 0.45;
  static constexpr double kMild = 0.2;  ///< For borders that should keep their course.
  static constexpr double kWarm = 0.3;  ///< For settling a few regions, and for repairs.
  static constexpr double kCold = 0.03;
  static constexpr double kRecombining = 0.1;

  // The price of a violation, in typical move costs.
  static constexpr double kLowestPrice = 0.2;
  static constexpr double kHighestPrice = 1e9;

  // Work, in moves tried for each unit.
  static constexpr std::int64_t kSettlingWork = 15;
  static constexpr std::int64_t kTrialWork = 10;
  static constexpr std::int64_t kLongestCycle = 1500;

  std::int64_t budgetFor(double moves) const {
    return static_cast<std::int64_t>(moves / plan.effortPerMove());
  }

  void reportProgress() const {
    progress_.report(static_cast<double>(std::min(work, deadline_)),
                     static_cast<double>(deadline_));
  }

  void sweep(double temperature) {
    progress_.check();
    for (const Index unit : focusUnits()) {
      const Index to = pickTarget(unit);
      if (to != kNone) tryMove(unit, to, temperature);
    }
  }

  /// The hotter, the fewer moves the best is chosen from.
  void tabuSweep(double temperature) {
    progress_.check();
    const auto sampleSize = static_cast<Index>(4 / temperature);
    const std::vector<Index>& units = focusUnits();
    const Index tenure = std::clamp(sizeOf(units) / 8, 1, 10);
    std::vector<std::tuple<double, Index, Index>> sample;
    for (Index seen = 0; seen < sizeOf(units);) {
      sample.clear();
      for (Index draws = 0; draws < sizeOf(units) && sizeOf(sample) < sampleSize; ++draws, ++seen) {
        const Index unit = units[random.below(sizeOf(units))];
        const Index to = barredUntil_[unit] > tabuStep_ ? kNone : pickTarget(unit);
        if (to != kNone)
          sample.emplace_back(plan.costOfMove(unit, to) + plan.penaltyOfMove(unit, to), unit, to);
      }
      work += 1 + sizeOf(sample);
      ++tabuStep_;
      std::sort(sample.begin(), sample.end());
      for (Index rank = 0; rank < std::min(4, sizeOf(sample)); ++rank) {
        const auto [change, unit, to] = sample[rank];
        if (!moveIfConnected(unit, to, std::max(change, 0.0))) continue;
        barredUntil_[unit] = tabuStep_ + tenure;
        break;
      }
    }
    work += sizeOf(units) / 4;
  }

  void adaptPrices() {
    for (const Index region : focusRegions()) {
      double& price = plan.price(region);
      price = std::clamp(price * (plan.isBroken(region) ? pace_.rise : pace_.relief),
                         kLowestPrice * typicalCost, kHighestPrice * typicalCost);
    }
  }

  /// Moves units until no single move helps.
  void descend() {
    constexpr Index kMostPasses = 100;
    bool moved = true;
    for (Index pass = 0; pass < kMostPasses && std::exchange(moved, false); ++pass) {
      progress_.check();
      for (const Index unit : focusUnits()) {
        Index tried = kNone;
        for (const Index other : neighbours_.neighbours(unit)) {
          if (!plan.isBorder(unit)) break;
          const Index to = plan.regions()[other];
          if (to == plan.regions()[unit] || !isInFocus(to) || to == std::exchange(tried, to))
            continue;
          moved = tryMove(unit, to, 0) || moved;
        }
      }
    }
  }

  /// Searches the regions in focus, cooling from `first` over the given work.
  void cool(std::int64_t budget, double first) {
    const std::int64_t start = work;
    while (acceptance_ != Acceptance::Greedy && work - start < budget) {
      const double elapsed = static_cast<double>(work - start) / static_cast<double>(budget);
      if (isAllInFocus()) reportProgress();
      const double temperature = first * std::pow(kCold / first, elapsed);
      if (acceptance_ == Acceptance::Tabu) {
        tabuSweep(temperature);
      } else {
        sweep(temperature * typicalCost);
      }
      adaptPrices();
    }
    descend();
    if (!plan.isFeasible()) repair(work + budget, focusRegions());
  }

  /// Sweeps the broken regions among `regions`, and those that they pass their violation on to.
  void repair(std::int64_t deadline, std::vector<Index> regions, double heat = 1) {
    for (; work < deadline; regions = focusRegions()) {
      eraseIf(regions, [&](Index region) { return !plan.isBroken(region); });
      if (regions.empty()) return;
      for (const Index region : std::vector<Index>(regions)) {
        appendAdjacent(region, regions);
        work += plan.border(region).size() / 2;
      }
      focusOn(regions);
      for (int pass = 0; pass < 4 && !plan.isFeasible(); ++pass) {
        sweep(heat * kWarm * typicalCost);
        adaptPrices();
        noteIfBest();
      }
    }
  }

  /// Lets the borders settle after a recombination, and keeps the outcome by the Metropolis rule.
  void tryRecombining() {
    Plan::Score tolerated = plan.score();
    if (!recombine()) return;
    cool(kTrialWork * borderLength(), kWarm);
    noteIfBest();
    if (acceptance_ != Acceptance::Greedy)
      tolerated.cost -= kRecombining * typicalCost * std::log1p(-random.uniform());
    if (tolerated < plan.score()) plan.restore(Plan::Trial);
  }

  const Graph& neighbours_;
  Acceptance acceptance_;
  bool polishes_;
  bool recombines_;
  Progress progress_;
  /// The factors of a region's price after each sweep in which it breaks or meets its bounds.
  struct Pace {
    double rise = 1.12;
    double relief = 0.97;
  };
  Pace pace_;
  std::int64_t deadline_ = 0;
  std::vector<std::int64_t> barredUntil_;
  std::int64_t tabuStep_ = 0;
};

}  // namespace regio::core
