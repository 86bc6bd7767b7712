#include "core/search/segmentation.h"

#include <cmath>

#include "core/base/parallel.h"
#include "core/regions/linkage.h"
#include "core/search/local_search.h"
#include "core/terms/border_length.h"
#include "core/terms/sum_of_squares.h"

namespace regio::core {
namespace {

/// What a unit pays, in natural logarithms of odds, for a border all round it.
constexpr double kSurroundCost = 3.5;
/// A border could have run in many ways, which makes up for about half of its price when two
/// regions are weighed against one.
constexpr double kMergeShare = 0.5;

constexpr Index kRounds = 2;
constexpr Index kAttempts = 4;

/// Each field from its mean, in units of its noise, as the differences between neighbours show it.
Matrix inUnitsOfNoise(const Graph& neighbours, Matrix values) {
  requireMeasurable(values);
  const std::vector<Link> links = neighbours.links();
  const Centroids centre(values, Partition::whole(values.rows()));
  for (Index field = 0; field < values.columns(); ++field) {
    double closeBy = 0;
    for (const Link& link : links) closeBy += square(values[link.a][field] - values[link.b][field]);
    const double noise = closeBy > 0 ? std::sqrt(closeBy / sizeOf(links)) : 1;
    for (Index unit = 0; unit < values.rows(); ++unit)
      values[unit][field] = (values[unit][field] - centre.means()[0][field]) / noise;
  }
  return values;
}

/// The length of a plan's description, in natural logarithms, at the noise that one plan leaves.
class Description {
 public:
  Description(const Graph& neighbours, const Matrix& values, const Partition& plan, double total)
      : neighbours_(neighbours),
        values_(values),
        noise_(neighbours, values, plan),
        spread_(total / plan.size() / noise_.fields),
        placeCost_(std::log1p(1.0 * neighbours.entryCount() / std::max(1, plan.count - 1))) {
    // Exactly constant regions have no noise, and would make every other merge infinitely dear.
    noise_.variance = std::max(noise_.variance, 1e-9 * spread_);
    spread_ = std::max(spread_ - noise_.variance, noise_.variance / 10);
    price_ = borderPrice(neighbours, noise_);
  }

  Problem problem() const {
    Problem problem(neighbours_, SumOfSquares(values_), {});
    problem.add(BorderLength(neighbours_, price_));
    return problem;
  }

  double length(const Partition& plan) const {
    return (withinSquares(values_, plan) +
            BorderLength(neighbours_, kMergeShare * price_).value(plan)) /
               (2 * noise_.variance) +
           sumOf(regionCosts(Centroids(values_, plan)));
  }

  /// The change in length for each two adjacent regions if they merged, from the lowest.
  std::vector<Link> mergeCosts(const Partition& plan) const {
    const Centroids centroids(values_, plan);
    std::vector<Link> pairs = neighbours_.contracted(plan).links();
    const std::vector<double> costs = regionCosts(centroids);
    for (auto& [a, b, weight] : pairs) {
      const double gain = centroids.wardCost(a, b);
      const double merged =
          regionCost(centroids.weight(a) + centroids.weight(b),
                     explainedBy(centroids, a) + explainedBy(centroids, b) - gain);
      weight = (gain - kMergeShare * price_ * weight) / (2 * noise_.variance) + merged - costs[a] -
               costs[b];
    }
    sortBy(pairs, &Link::weight);
    return pairs;
  }

 private:
  static double explainedBy(const Centroids& regions, Index at) {
    return regions.weight(at) *
           dot(regions.means()[at], regions.means()[at], regions.means().columns());
  }

  /// Of a region's means, which are drawn around 0, and of the link at which its border starts.
  double regionCost(double units, double explained) const {
    const double certainty = 1 + units * spread_ / noise_.variance;
    return noise_.fields / 2 * std::log(certainty) + explained / (2 * noise_.variance * certainty) +
           placeCost_;
  }

  std::vector<double> regionCosts(const Centroids& regions) const {
    return mapped(sequence(regions.means().rows()), [&](Index at) {
      return regionCost(regions.weight(at), explainedBy(regions, at));
    });
  }

  const Graph& neighbours_;
  const Matrix& values_;
  Residuals noise_;
  double spread_;     ///< The variance of the regions' means in a field.
  double placeCost_;  ///< The more regions a map has, the less of a surprise is one more.
  double price_;
};

/// Cuts the regions into pieces around random units.
Partition shattered(const Graph& neighbours, const Partition& plan, Index pieces, Random& random) {
  std::vector<Index> labels(plan.size(), kNone);
  const Members members = plan.members();
  for (Index region = 0; region < plan.count; ++region) {
    const Index size = members[region].size();
    for (Index seeds = 1 + static_cast<Index>(1.0 * pieces * size / plan.size() + random.uniform());
         seeds > 0; --seeds) {
      const Index seed = members[region][random.below(size)];
      labels[seed] = seed;
    }
  }
  spreadLabels(neighbours, labels, [&](Index a, Index b) { return plan[a] == plan[b]; });
  return Partition::of(std::move(labels));
}

}  // namespace

double borderPrice(const Graph& neighbours, const Residuals& noise) {
  const double degree = static_cast<double>(neighbours.entryCount()) / neighbours.size();
  return 2 * noise.variance * kSurroundCost / std::max(degree, 4.0);
}

Segmentation::Segmentation(const Graph& neighbours, const Matrix& values, const Progress& progress)
    : neighbours_(neighbours),
      values_(inUnitsOfNoise(neighbours, values)),
      total_(totalSquares(values_)),
      tree_{Partition::singletons(values.rows()),
            contiguousMerges(neighbours, values, Linkage::Ward, LinkageOrder::Full, progress)} {}

Partition Segmentation::shortest(Index most, Seed seed, const Progress& progress) const {
  return search(2 * most, {tree_.fewestRegions(), false}, seed, progress);
}

Partition Segmentation::into(Index count, Seed seed, const Progress& progress) const {
  return search(count + std::min(7 * count, 200), {count, true}, seed, progress);
}

Partition Segmentation::search(Index from, Goal goal, Seed seed, const Progress& progress) const {
  if (total_ == 0) return tree_.at(goal.fewest);
  // Regions of a few units leave too little over to tell the noise by.
  const Index units = values_.rows();
  from = std::max(goal.fewest, std::min(from, std::max(units / 8, std::min(units / 2, 12))));
  Random random(seed);

  Partition best = coarsened(tree_.at(from), goal, random, progress.step(0, kRounds + 1));
  // Merges cannot be taken back, so the best plan is broken up and merged again.
  for (Index round = 1; round <= kRounds && best.count < from; ++round) {
    const Description description(neighbours_, values_, best, total_);
    std::vector<Partition> plans(kAttempts + 1, best);
    parallelFor(kAttempts, [&](Index at) {
      Random own(seed, round * kAttempts + at);
      const Partition pieces =
          shattered(neighbours_, best, std::min(from - best.count, 2 * best.count + 8), own);
      plans[at + 1] = coarsened(pieces, goal, own, progress.step(round, kRounds + 1).part(0, 0));
    });
    const auto merit = [&](const Partition& plan) { return -description.length(plan); };
    best = plans[positionOfLargest(mapped(plans, merit))];
  }
  return best;
}

Partition Segmentation::coarsened(Partition plan, Goal goal, Random& random,
                                  const Progress& progress) const {
  for (const Index from = plan.count;;) {
    progress.report(from - plan.count, from);
    const Description description(neighbours_, values_, plan, total_);
    plan = settle(description.problem(), plan, random.below(kMostIndex), progress);

    // A round merges each region at most once, so that the costs stay exact.
    const std::vector<Link> pairs = description.mergeCosts(plan);
    DisjointSets merged(plan.count);
    std::vector<bool> taken(plan.count, false);
    Index room = std::min(plan.count - goal.fewest, 1 + plan.count / 4);
    for (const auto& [a, b, cost] : pairs) {
      if (room == 0 || cost > (goal.exactly ? std::max(0.0, 1.5 * pairs[0].weight) : 0)) break;
      if (taken[a] || taken[b]) continue;
      taken[a] = taken[b] = merged.unite(a, b);
      --room;
    }
    const Partition groups = merged.partition();
    if (groups.count == plan.count) return plan;
    plan = plan.mergedBy(groups);
  }
}

}  // namespace regio::core
