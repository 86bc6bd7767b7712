#pragma once

#include <boost/random/taus88.hpp>
#include <cmath>

#include "core/graph/split_check.h"
#include "core/search/plan.h"

namespace regio::core {

/// The ways in which a plan can change while its regions stay connected and keep their numbers.
/// The `Schedule` decides when each is tried, and at which temperature.
class Moves {
 public:
  /// `start` must have connected regions.
  Moves(const Problem& problem, Partition start, Random random, double scale = 0)
      : plan(problem, std::move(start)),
        random(random),
        problem_(problem),
        bestScore_(plan.score()),
        check_(problem.neighbours),
        inFocus_(plan.regions().count, 0),
        targets_(problem.neighbours.size()) {
    focusOnAll();
    std::vector<double> costs;
    for (const Index unit : focusUnits()) {
      const Index to = pickTarget(unit);
      const double cost = to == kNone ? 0 : std::abs(plan.costOfMove(unit, to));
      if (cost > 0) costs.push_back(cost);
    }
    if (scale > 0 || !costs.empty()) typicalCost = scale > 0 ? scale : medianOf(costs);
  }

  Plan plan;
  Random random;
  std::int64_t work = 0;   ///< Done so far, in moves tried.
  double typicalCost = 1;  ///< Of a border move; the scale of temperatures and prices.

  bool hasMetBounds() const { return bestScore_.violation == 0; }

  void noteIfBest() {
    if (!(plan.score() < bestScore_)) return;
    bestScore_ = plan.score();
    plan.save(Plan::Best);
  }

  /// Units then move among these regions only.
  void focusOn(const std::vector<Index>& regions) {
    for (const Index region : focusRegions_) inFocus_[region] = 0;
    focusRegions_.clear();
    for (const Index region : regions) {
      if (std::exchange(inFocus_[region], 1) == 0) focusRegions_.push_back(region);
    }
  }

  void focusOnAll() { focusOn(sequence(plan.regions().count)); }
  bool isAllInFocus() const { return sizeOf(focusRegions_) == plan.regions().count; }
  bool isInFocus(Index region) const { return inFocus_[region] != 0; }
  const std::vector<Index>& focusRegions() const { return focusRegions_; }
  /// How many units lie on the borders of those regions.
  Index borderLength() const {
    return sumOf(mapped(focusRegions_, [&](Index region) { return plan.border(region).size(); }));
  }

  /// The units for one sweep. Where borders are long it is all of them, in the order of the map,
  /// so that a border can advance several units at once.
  const std::vector<Index>& focusUnits() {
    const auto members = [&](Index region) { return sizeOf(plan.members(region)); };
    const bool all = 4 * borderLength() >= sumOf(mapped(focusRegions_, members));
    units_.clear();
    for (const Index region : focusRegions_)
      append(units_, all ? spanOf(plan.members(region)) : plan.border(region));
    if (all && isAllInFocus()) std::iota(units_.begin(), units_.end(), 0);
    work += 1 + sizeOf(units_) / 16;
    return units_;
  }

  /// A random region in focus that the unit touches, or kNone.
  Index pickTarget(Index unit) {
    if (!plan.isBorder(unit) || isPinned(unit)) return kNone;
    // Without a branch for each neighbour, which would mostly be mispredicted.
    const Index* labels = plan.regions().labels.data();
    const Index own = labels[unit];
    Index* targets = targets_.data();
    std::uint64_t count = 0;
    for (const Index other : problem_.neighbours.neighbours(unit)) {
      const Index region = targets[count] = labels[other];
      count += inFocus_[region] & static_cast<int>(region != own);
    }
    return count == 0 ? kNone : targets[quick_() * count >> 32U];
  }

  /// Moves or swaps the unit by the Metropolis rule.
  bool tryMove(Index unit, Index to, double temperature) {
    work += 1 + problem_.neighbours.degree(unit) / 16;
    const double cost = plan.costOfMove(unit, to);
    const double allowance = temperature > 0 ? temperature * exponential() : -1e-9 * typicalCost;
    const bool fromBroken = plan.isBroken(plan.regions()[unit]);
    // Only a broken region can make up for the cost.
    if (cost >= allowance && !fromBroken && !plan.isBroken(to)) return false;
    const double penalty = plan.penaltyOfMove(unit, to);
    if (cost + std::min(penalty, 0.0) > 12 * temperature && !fromBroken) return false;
    if (cost + penalty < allowance) return moveIfConnected(unit, to, allowance);
    if (penalty <= 0) return false;
    // A swap reads a whole border, so along a long one it is tried less often.
    const Index length = plan.border(to).size();
    return (length <= kShortBorder || random.uniform() * length < kShortBorder) &&
           trySwap(unit, to, allowance);
  }

  /// Moves the unit, with what it would cut off if the whole then costs less than `allowance`.
  bool moveIfConnected(Index unit, Index to, double allowance) {
    const Index from = plan.regions()[unit];
    if (plan.members(from).size() == 1 || isPinned(unit)) return false;
    carried_.clear();
    double change = 0;
    bool connected = true;
    while (connected && check_.splits(plan.regions().labels, unit, SplitCheck::kNearby)) {
      const std::size_t known = carried_.size();
      check_.appendCutOff(carried_);
      connected = carried_.size() > known && sizeOf(carried_) <= kMostCarried &&
                  !anyOf(carried_, [&](Index at) { return isPinned(at); });
      if (!connected) carried_.resize(known);
      for (std::size_t at = known; at < carried_.size(); ++at)
        change += plan.move(carried_[at], to);
    }
    work += 2 + 2 * sizeOf(carried_) + check_.reached() / 32;
    if (connected &&
        (carried_.empty() ||
         change + plan.costOfMove(unit, to) + plan.penaltyOfMove(unit, to) < allowance)) {
      plan.move(unit, to);
      if (plan.isFeasible()) noteIfBest();
      return true;
    }
    for (const Index carried : carried_) plan.move(carried, from);
    return false;
  }

  /// Appends the region at the far end of each link that leaves `region`.
  void appendAdjacent(Index region, std::vector<Index>& regions) const {
    for (const Index unit : plan.border(region)) {
      for (const Index other : problem_.neighbours.neighbours(unit)) {
        if (plan.regions()[other] != region) regions.push_back(plan.regions()[other]);
      }
    }
  }

  /// Merges a random region and a neighbour under the number of the larger, cuts that or another in
  /// two, and focuses on the regions around. `Plan::Trial` marks the plan before. False if nothing
  /// changed.
  bool recombine() {
    const Partition& regions = plan.regions();
    Index freed = random.below(regions.count);
    std::vector<Index> around;
    appendAdjacent(freed, around);
    work += 20 + 2 * sizeOf(plan.members(freed));
    if (around.empty()) return false;
    const auto anyAround = [&] { return around[random.below(sizeOf(around))]; };

    plan.save(Plan::Trial);
    Index host = anyAround();
    if (plan.members(host).size() < plan.members(freed).size()) std::swap(host, freed);
    while (!plan.members(freed).empty()) plan.move(plan.members(freed).back(), host);
    Index divided = random.below(2) == 0 ? host : regions[random.below(regions.size())];
    if (plan.members(divided).size() < 2) divided = host;
    split(divided, freed);
    focusOn({freed, host, divided, anyAround(), anyAround()});
    return true;
  }

 private:
  static constexpr Index kMostCarried = 12;
  static constexpr Index kShortBorder = 16;

  double exponential() {
    static const std::vector<double> kQuantiles =
        mapped(sequence(4096), [](Index at) { return -std::log((at + 0.5) / 4096); });
    return kQuantiles[quick_() >> 20U];
  }

  bool isPinned(Index unit) const { return !problem_.pinned.empty() && problem_.pinned[unit]; }

  /// Tight bounds bar single moves, so the unit is traded for the best one that can go the other
  /// way.
  bool trySwap(Index unit, Index to, double allowance) {
    const std::vector<Index>& labels = plan.regions().labels;
    const Index from = labels[unit];
    work += 4 + plan.border(to).size() / 2;
    if (isPinned(unit) || check_.splits(labels, unit, SplitCheck::kNearby)) return false;
    const double left = allowance - plan.move(unit, to);
    std::pair<double, Index> best{left, kNone};
    for (const Index other : plan.border(to)) {
      if (other == unit || isPinned(other)) continue;
      if (!anyOf(problem_.neighbours.neighbours(other),
                 [&](Index at) { return labels[at] == from; }))
        continue;
      const double change = plan.costOfMove(other, from) + plan.penaltyOfMove(other, from);
      if (change < best.first && !check_.splits(labels, other, SplitCheck::kNearby))
        best = {change, other};
    }
    plan.move(best.second == kNone ? unit : best.second, from);
    if (plan.isFeasible()) noteIfBest();
    return best.second != kNone;
  }

  /// Cuts `region` at the best link of a random spanning tree, and gives one side the label `into`:
  /// the side that leaves most units with the number they had at `Plan::Trial`.
  void split(Index region, Index into) {
    const std::vector<Index> units = plan.members(region);
    std::vector<Index>& positions = scratch_.positions;
    positions.resize(plan.regions().size(), kNone);
    for (Index at = 0; at < sizeOf(units); ++at) positions[units[at]] = at;
    std::vector<Link> links;
    for (Index at = 0; at < sizeOf(units); ++at) {
      for (const Index other : problem_.neighbours.neighbours(units[at])) {
        if (positions[other] <= at) continue;
        const double length = problem_.linkLength(units[at], other) + 1e-9;
        links.push_back({at, positions[other], length * random.uniform()});
      }
    }
    for (const Index unit : units) positions[unit] = kNone;
    work += 3 * sizeOf(links);
    RootedTree tree = rootedTrees(sizeOf(units), minimumSpanningTree(sizeOf(units), links)).front();
    tree.units = gather(units, tree.units);

    std::vector<double> gains = problem_.cutGains(tree, scratch_);
    for (const auto& constraint : problem_.bounds.list()) {
      const auto [below, rest] = constraint->cutLoads(tree, scratch_);
      for (Index at = 1; at < tree.size(); ++at)
        gains[at] -=
            4 * typicalCost * (constraint->violation(below[at]) + constraint->violation(rest[at]));
    }
    const auto best = std::max_element(gains.begin() + 1, gains.end()) - gains.begin();
    const RootedTree branch = tree.detach(static_cast<Index>(best));
    // The units that have moved came from `into`. A side's lead is how many more came from there
    // than from `region`.
    const auto lead = [&](const RootedTree& side) {
      const auto moved = [&](Index unit) { return plan.hasMovedSince(Plan::Trial, unit); };
      return 2 * std::count_if(side.units.begin(), side.units.end(), moved) - side.size();
    };
    for (const Index unit : lead(branch) >= lead(tree) ? branch.units : tree.units)
      plan.move(unit, into);
  }

  const Problem& problem_;
  /// For the draws of each move, which need speed more than quality.
  boost::random::taus88 quick_{static_cast<std::uint32_t>(random.below(kMostIndex))};
  Plan::Score bestScore_;
  SplitCheck check_;
  std::vector<Index> focusRegions_;
  std::vector<Index> units_;
  std::vector<char> inFocus_;
  std::vector<Index> targets_;
  std::vector<Index> carried_;
  TreeScratch scratch_;
};

}  // namespace regio::core
