#include "core/search/natural_count.h"

#include <cmath>
#include <optional>

#include "core/graph/components.h"

namespace regio::core {
namespace {

constexpr Index kMostNaturalRegions = 100;

/// The least ratio between the gains of two successive regions that marks a count. An even slope
/// across the map gives 8.
constexpr double kSharpDrop = 10;

struct Pattern {
  bool isNoise = false;
  Index count = 0;  ///< 0 if the data has none.
};

/// Each value's place in a bell curve, by its rank. Ties share their middle rank.
Matrix normalScores(Matrix values) {
  const Index units = values.rows();
  for (Index field = 0; field < values.columns(); ++field) {
    const std::vector<double> column =
        mapped(sequence(units), [&](Index unit) { return values[unit][field]; });
    const std::vector<Index> order = orderOf(column);
    for (Index from = 0, to = 0; from < units; from = to) {
      while (to < units && column[order[to]] == column[order[from]]) ++to;
      const double share = (from + to) / (2.0 * units);
      // Tukey's lambda of 0.14 is close to the normal curve.
      const double score = std::pow(share, 0.14) - std::pow(1 - share, 0.14);
      for (Index at = from; at < to; ++at) values[order[at]][field] = score;
    }
  }
  return values;
}

/// An outlier makes a region of its own, but no pattern.
Index sizeableRegions(const Partition& plan) {
  const Index least = std::clamp(plan.size() / 4, 1, 4);
  const std::vector<Index> sizes = plan.sizes();
  return sizeOf(unitsWhere(plan.count, [&](Index at) { return sizes[at] >= least; }));
}

Pattern patternOf(const Graph& neighbours, const Matrix& values, const Segmentation& segments,
                  Index most, const Progress& progress) {
  const Partition parts = components(neighbours);
  most = std::max(most, kMostNaturalRegions + parts.count);
  const Partition plan = segments.shortest(most, kDefaultSeed, progress);
  const Index sizeable = sizeableRegions(plan);
  const bool related = Residuals(neighbours, values, parts).areRelated();
  if (sizeable <= parts.count && !related) return {true, parts.count};
  if (sizeable < plan.count || !related) {
    // Noise that is no bell curve can pass for a pattern, as outliers side by side do. In ranks it
    // does not.
    const Matrix scores = normalScores(values);
    if (!Residuals(neighbours, scores, parts).areRelated() &&
        sizeableRegions(Segmentation(neighbours, scores, progress.part(1, 1))
                            .shortest(most, kDefaultSeed, progress.part(1, 1))) <= parts.count)
      return {true, parts.count};
  }
  const bool flat = !Residuals(neighbours, values, plan).areSmooth();
  return {false, flat && plan.count > parts.count && plan.count <= most ? plan.count : 0};
}

/// The explained shares from one count on.
struct Curve {
  Index first;
  std::vector<double> shares;

  Curve(const ScoreTable& table, Index fewest, Index most)
      : first(fewest), shares(table.values("explained")) {
    const auto lowest = static_cast<Index>(table.values("regions")[0]);
    shares.resize(std::min(sizeOf(shares), std::max(most, fewest) - lowest + 1));
    shares.erase(shares.begin(), shares.begin() + (fewest - lowest));
  }

  /// The count after which every further region adds far less, or 0.
  Index sharpDrop() const {
    std::pair<double, Index> best{kSharpDrop, 0};
    double later = 1e-9;
    for (Index at = sizeOf(shares) - 2; at > 0; --at) {
      later = std::max(later, shares[at + 1] - shares[at]);
      // The last few counts have too little after them to judge by.
      if (3 * at < 2 * sizeOf(shares))
        best = std::max(best, {(shares[at] - shares[at - 1]) / later, first + at});
    }
    return best.second;
  }

  /// The count at which the curve rises furthest above its chord.
  Index knee() const {
    const double slope = (shares.back() - shares[0]) / sizeOf(shares);
    return first + positionOfLargest(mapped(sequence(sizeOf(shares)),
                                            [&](Index at) { return shares[at] - slope * at; }));
  }
};

}  // namespace

CountCriterion attributeCriterion(const Graph& neighbours, const Matrix& values, CountRequest count,
                                  bool contiguous, const Progress& progress,
                                  const Segmentation* known) {
  CountCriterion criterion = pseudoF(values);
  if (count.wanted > 0 || count.byPseudoF) return criterion;
  std::optional<Segmentation> own;
  if (known == nullptr) known = &own.emplace(neighbours, values, progress.part(0, 0.5));
  const Pattern pattern = patternOf(neighbours, values, *known, count.most, progress.part(0.5, 1));
  criterion.reach = count.most > 0 ? 0 : pattern.count;
  criterion.choose = [=](const ScoreTable& table, Index fewest, const Progress& log) {
    const auto highest = static_cast<Index>(table.values("regions").back());
    const Curve curve(table, fewest, count.highest(fewest));
    const Index drop = curve.sharpDrop();
    const auto chosen = [&](Index regions, const auto&... reason) {
      log.note(text("Chose ", regions, " region(s): ", reason...));
      return regions;
    };
    if (drop > 0 && (!contiguous || pattern.count == 0))
      return chosen(drop, "each further one explains far less.");
    if (pattern.isNoise) {
      log.warn(
          text("The attributes show that there are no regions: neighbours are no more alike than "
               "any two units. Set ",
               setting::kRegionCount, " to divide the map anyway."));
      if (contiguous) return chosen(fewest, "the fewest possible.");
    } else if (pattern.count > 0) {
      const Index nearest = std::clamp(pattern.count, fewest, highest);
      return chosen(
          nearest,
          nearest == pattern.count ? "" : text("the nearest possible to ", pattern.count, ". "),
          "that many describe the map best, and leave only noise.");
    }
    return chosen(curve.knee(),
                  "the data has no natural number of regions, so this is the knee of the variance "
                  "explained. Any other number is as true.");
  };
  return criterion;
}

}  // namespace regio::core
