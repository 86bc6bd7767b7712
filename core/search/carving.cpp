#include "core/search/carving.h"

namespace regio::core {
namespace {

class Carver {
 public:
  Carver(const Graph& neighbours, const Bounds& bounds, Index count, Random random,
         const Progress& progress)
      : neighbours_(neighbours),
        constraints_(bounds.list()),
        count_(count),
        random_(random),
        progress_(progress),
        sizes_(bounds.sizes(neighbours.size())),
        blame_(neighbours.size(), 1) {}

  /// Starts again and again, each time from the units at which earlier attempts got stuck.
  /// With `sparesOne`, the last region is whatever is left in one piece.
  std::optional<Partition> run(double work, bool sparesOne = false) {
    sparesOne_ = sparesOne;
    work += steps_;
    for (double limit = 5e4; steps_ < work; limit *= 1.1) {
      progress_.check();
      labels_.assign(neighbours_.size(), kNone);
      deadline_ = steps_ + limit;
      cutShort_ = false;
      if (carveRest(0)) return Partition{labels_, count_};
      if (!cutShort_) break;
    }
    return std::nullopt;
  }

  double steps() const { return steps_; }

 private:
  /// A region in the making: what may still join it, and its load for each constraint.
  struct Growth {
    Index region;
    std::vector<Matrix> loads;
    std::vector<Index> frontier;
    std::vector<bool> met;
    double stepsLeft;
  };

  bool carveRest(Index region) {
    const auto isFree = [](Index label) { return label == kNone ? 0 : kNone; };
    Partition rest = pieces(neighbours_, mapped(labels_, isFree));
    steps_ += neighbours_.size() / 2.0;
    const Index parts = rest.count++;
    std::replace(rest.labels.begin(), rest.labels.end(), kNone, parts);
    std::vector<CountRange> ranges = mapped(rest.sizes(), [](Index size) {
      return CountRange{1, size};
    });
    std::vector<Matrix> loads;
    for (const auto& constraint : constraints_) {
      const Matrix own = constraint->loads(rest);
      for (Index at = 0; at < parts; ++at) ranges[at].narrow(constraint->countRange(own[at]));
      loads.emplace_back(1, own.columns());
    }
    if (sparesOne_ && region + 1 == count_) {
      if (parts == 1) std::replace(labels_.begin(), labels_.end(), kNone, region);
      return parts == 1;
    }
    CountRange all{region, region};
    bool spares = sparesOne_;
    for (Index at = 0; at < parts; ++at) {
      if (ranges[at].fewest > ranges[at].most) {
        if (!std::exchange(spares, false)) return false;
        ranges[at] = {1, count_};
      }
      all = {all.fewest + ranges[at].fewest, all.most + ranges[at].most};
    }
    if (count_ < all.fewest || count_ > all.most) return false;
    if (parts == 0) return true;

    const Index seed = hardestUnit(rest, ranges);
    Growth growth{region,
                  std::move(loads),
                  {seed},
                  std::vector<bool>(labels_.size(), false),
                  (deadline_ - steps_) / 4};
    growth.met[seed] = true;
    if (grow(growth, 0)) return true;
    blame_[seed] += 1;
    return false;
  }

  /// In the piece with the fewest regions: a large unit with few free neighbours.
  Index hardestUnit(const Partition& rest, const std::vector<CountRange>& ranges) {
    std::tuple<Index, double, Index> best{-kMostIndex, 0, kNone};
    for (Index unit = 0; unit < rest.size(); ++unit) {
      if (labels_[unit] != kNone) continue;
      double free = 1;
      for (const Index other : neighbours_.neighbours(unit)) free += labels_[other] == kNone;
      best = std::max(
          best,
          {-ranges[rest[unit]].most,
           square(blame_[unit]) * (sizes_[unit] + 1e-9) / free * (1 + random_.uniform()), unit});
    }
    return std::get<2>(best);
  }

  /// Tries each connected set that takes the frontier's unit `at`, and none that came before it.
  bool grow(Growth& growth, Index at) {
    if (++steps_ > deadline_ || --growth.stepsLeft < 0) return !(cutShort_ = true);
    const Index unit = growth.frontier[at];
    const Index known = sizeOf(growth.frontier);
    const auto [shortfall, excess] = shift(growth, unit, 1);
    if (excess == 0) {
      labels_[unit] = growth.region;
      if (shortfall == 0 && carveRest(growth.region + 1)) return true;
      for (const Index other : neighbours_.neighbours(unit)) {
        if (labels_[other] != kNone || growth.met[other]) continue;
        growth.met[other] = true;
        growth.frontier.push_back(other);
        std::swap(growth.frontier.back(),
                  growth.frontier[known + random_.below(sizeOf(growth.frontier) - known)]);
      }
      for (Index next = at + 1; next < sizeOf(growth.frontier); ++next) {
        if (grow(growth, next)) return true;
      }
      for (; sizeOf(growth.frontier) > known; growth.frontier.pop_back())
        growth.met[growth.frontier.back()] = false;
      labels_[unit] = kNone;
    }
    shift(growth, unit, -1);
    return false;
  }

  std::pair<double, double> shift(Growth& growth, Index unit, double sign) const {
    double shortfall = 0;
    double excess = 0;
    for (Index at = 0; at < sizeOf(constraints_); ++at) {
      double* load = growth.loads[at][0];
      const double violation =
          constraints_[at]->shift(load, unit, sign, growth.region, labels_, load);
      shortfall += violation;
      excess += violation > 0 ? constraints_[at]->excess(load) : 0;
    }
    return {shortfall, excess};
  }

  const Graph& neighbours_;
  const Bounds::List& constraints_;
  Index count_;
  Random random_;
  Progress progress_;
  std::vector<double> sizes_;
  std::vector<double> blame_;  ///< One more than the failures of regions that began at each unit.
  std::vector<Index> labels_;
  double steps_ = 0;
  double deadline_ = 0;
  bool cutShort_ = false;
  bool sparesOne_ = false;
};

/// Up to `size` connected nodes around `first`.
std::vector<Index> randomGroup(const Graph& graph, Index first, Index size, Random& random) {
  std::vector<Index> group{first};
  for (Index draw = 0; draw < 4 * size && sizeOf(group) < size; ++draw) {
    const Span<const Index> around = graph.neighbours(group[random.below(sizeOf(group))]);
    const Index next = around.empty() ? first : around[random.below(around.size())];
    if (std::count(group.begin(), group.end(), next) == 0) group.push_back(next);
  }
  return group;
}

}  // namespace

std::optional<Partition> carve(const Graph& neighbours, const Bounds& bounds, Index count,
                               double work, Random random, const Progress& progress) {
  return Carver(neighbours, bounds, count, random, progress).run(work);
}

std::optional<Partition> recarve(const Graph& neighbours, const Bounds& bounds, Partition plan,
                                 double work, Random random, const Progress& progress) {
  constexpr Index kLargestGroup = 7;
  for (; work > 0; work -= 4 * plan.size()) {
    const std::vector<double> violations = bounds.violations(plan);
    const auto broken = unitsWhere(plan.count, [&](Index at) { return violations[at] > 0; });
    if (broken.empty()) return plan;
    const std::vector<Index> group =
        randomGroup(neighbours.contracted(plan), broken[random.below(sizeOf(broken))],
                    2 + random.below(kLargestGroup - 1), random);
    const std::vector<Index> places = positionsIn(group, plan.count);
    const auto units =
        unitsWhere(plan.size(), [&](Index unit) { return places[plan[unit]] != kNone; });
    if (sizeOf(units) > kMostCarvedUnits) continue;
    const Graph own = neighbours.subgraph(units);
    const Bounds ownBounds = bounds.subset(units);
    Carver carver(own, ownBounds, sizeOf(group), Random(random.below(kMostIndex)), progress);
    std::optional<Partition> found = carver.run(3e4 * sizeOf(group));
    if (!found) found = carver.run(1, true);
    for (Index at = 0; found && at < sizeOf(units); ++at)
      plan.labels[units[at]] = group[(*found)[at]];
    work -= carver.steps();
  }
  return std::nullopt;
}

}  // namespace regio::core
