#include "core/communities/flow_redcap.h"

#include "core/base/accumulator.h"
#include "core/regions/agglomeration.h"
#include "core/regions/tree_cutting.h"
#include "core/search/local_search.h"
#include "core/terms/negative_modularity.h"

namespace regio::core {
namespace {

class MeanModularity : public LinkagePolicy {
 public:
  static constexpr bool kDrifts = true;

  /// It gives each of the neighbour `links` its cost.
  MeanModularity(const Graph& network, std::vector<Link>& links) : network_(network) {
    for (Link& link : links)
      link.weight = cost(link.a, link.b, across_.emplace_back(network.weight(link.a, link.b)));
  }

  void refresh(Border& border) const {
    border.cost = cost(border.a, border.b, across_[border.shortest]);
  }
  void combine(const Border& kept, const Border& gone) {
    across_[kept.shortest] = across_[gone.shortest] += across_[kept.shortest];
  }

  /// Without new flow, a cost falls only with the cluster's mean strength.
  double drift(Index kept, Index gone) const {
    return std::abs((strengths_[kept] + strengths_[gone]) / (sizes_[kept] + sizes_[gone]) -
                    strengths_[kept] / sizes_[kept]);
  }
  double floor(const Border& border, Index cluster, double drift) const {
    const Index other = border.other(cluster);
    return border.cost - drift / total_ * strengths_[other] / sizes_[other];
  }

  /// A neighbour of only one side gains its flow with the other. The flows of a large cluster are
  /// not read for that, as they may lead to every other.
  void prepare(Agglomeration<MeanModularity>& engine, Index kept, Index gone) {
    std::vector<std::pair<Index, Index>> newcomers;
    Index theirs = 0;
    engine.forBorders(gone, [&](Index border, Index other) {
      shared_.add(other, 1);
      if (engine.between(kept, other) != kNone) return;
      newcomers.emplace_back(border, other);
      theirs += partnerCount(other);
    });
    const bool readsKept = partnerCount(kept) <= theirs;
    if (readsKept) read(kept);
    for (const auto& [border, other] : newcomers) {
      if (!readsKept) read(other);
      across_[engine.shortest(border)] += sums_[readsKept ? other : kept];
    }
    read(gone);
    for (const auto& [other, flow] : sums_.entries()) {
      const Index border =
          other == kept || shared_.has(other) ? kNone : engine.between(kept, other);
      if (border == kNone) continue;
      across_[engine.shortest(border)] += flow;
      engine.touch(border);
    }
    shared_.clear();
  }

  void merge(Index kept, Index gone) {
    if (partners_[kept].empty()) read(kept);
    append(partners_[kept], std::exchange(partners_[gone], {}));
    sets_.unite(kept, gone);
    clusterOfSet_[sets_.find(kept)] = kept;
    strengths_[kept] += strengths_[gone];
    sizes_[kept] += sizes_[gone];
  }

 private:
  double cost(Index a, Index b, double flow) const {
    return (strengths_[a] * unit_ * strengths_[b] / (total_ * unit_) - flow) /
           (sizes_[a] * sizes_[b]);
  }

  Index partnerCount(Index cluster) const {
    return sizes_[cluster] == 1 ? network_.degree(cluster) : sizeOf(partners_[cluster]);
  }

  /// Adds up the cluster's flows by the clusters that they now lead to.
  void read(Index cluster) {
    sums_.clear();
    const auto add = [&](Index unit, double flow) {
      if (const Index other = clusterOfSet_[sets_.find(unit)]; other != cluster)
        sums_.add(other, flow);
    };
    if (sizes_[cluster] == 1 && partners_[cluster].empty()) network_.forEach(cluster, add);
    for (const auto& [unit, flow] : partners_[cluster]) add(unit, flow);
    partners_[cluster].assign(sums_.entries().begin(), sums_.entries().end());
  }

  const Graph& network_;
  std::vector<double> strengths_ = network_.strengths();
  double total_ = std::max(sumOf(strengths_), 1e-300);
  double unit_ = std::ldexp(1.0, -std::ilogb(total_));  ///< Keeps products of strengths in range.
  std::vector<double> sizes_ = std::vector<double>(network_.size(), 1);
  std::vector<double> across_;  ///< The flow between two adjacent clusters, by their shortest link.
  DisjointSets sets_{network_.size()};
  std::vector<Index> clusterOfSet_ = sequence(network_.size());
  std::vector<std::vector<Accumulator::Entry>> partners_{sizes_.size()};
  Accumulator sums_{network_.size()};
  Accumulator shared_{network_.size()};
};

/// The regions with under a tenth of the mean flow.
Index sliversIn(const Graph& network, const Partition& regions) {
  const std::vector<double> flows = regions.sums(network.strengths());
  const double sliver = 0.1 * sumOf(flows) / sizeOf(flows);
  return sizeOf(unitsWhere(regions.count, [&](Index at) { return flows[at] < sliver; }));
}

/// Whether three or more cuts lost modularity, and left slivers.
bool peelsOff(const Graph& network, const Regions& found) {
  const std::vector<Merge> cuts = found.hierarchy.top(found.partition.count).merges;
  return std::count_if(cuts.begin(), cuts.end(), [](const Merge& cut) { return cut.cost < 0; }) >=
             3 &&
         sliversIn(network, found.partition) >= 3;
}

/// A resolution, to within a tenth, from which cuts gain up to `count` regions.
double resolutionFor(const Graph& network, const std::vector<Merge>& forest, const Bounds& bounds,
                     Index count, const Progress& progress) {
  const auto suffices = [&](double resolution) {
    return cutTrees(network.size(), forest, NegativeModularity(network, resolution), bounds,
                    {0, count}, progress)
               .mostRegions() >= count;
  };
  double high = 4;
  while (high < 1e6 && !suffices(high)) high *= 4;
  for (const double step : {2.0, 1.4, 1.2, 1.1}) {
    if (suffices(high / step)) high /= step;
  }
  return std::max(1.0, std::ceil(100 * high) / 100);
}

}  // namespace

std::vector<Merge> flowLinkageTree(const Graph& neighbours, const Graph& network,
                                   const Progress& progress) {
  std::vector<Link> links = neighbours.links();
  MeanModularity policy(network, links);
  return agglomerate(neighbours.size(), links, std::move(policy), progress);
}

Regions flowRedcap(const Graph& neighbours, const Graph& network, const FlowRedcapOptions& options,
                   const Progress& progress) {
  double resolution = options.resolution.value_or(1);
  requireWithin(setting::kResolution, resolution, 0);
  const Progress cutting = progress.part(0, options.refines ? 0.3 : 1);
  const auto problem = [&] {
    return Problem(neighbours, NegativeModularity(network, resolution), options.bounds);
  };
  const Problem first = problem();
  const std::vector<Merge> forest = flowLinkageTree(neighbours, network, cutting.part(0, 0.6));
  Regions found = cutIntoRegions(first, forest, highestModularity(network, resolution),
                                 options.count, {}, cutting.part(0.6, 1));
  const bool raises = !options.resolution && options.count.wanted > 0 && peelsOff(network, found);
  if (raises) {
    resolution =
        resolutionFor(network, forest, options.bounds, options.count.wanted, cutting.part(1, 1));
    progress.note(
        text("The flows have fewer regions than were asked for, and the rest would be slivers. So "
             "the cuts are made with ",
             setting::kResolution, "=", resolution, "."));
    found = cutIntoRegions(problem(), forest, highestModularity(network, resolution), options.count,
                           {}, cutting.part(1, 1));
  }
  if (!options.refines) return found;
  // Better borders make fewer regions enough, and the search would let the spare ones shrink.
  const Partition start = found.partition;
  for (Index attempt = 0; attempt < 3; ++attempt, resolution *= 2) {
    found.partition = improve(problem(), start, kRefining, progress.part(0.3, 1));
    if (!raises || sliversIn(network, found.partition) <= sliversIn(network, start)) break;
  }
  return found;
}

}  // namespace regio::core
