#include "core/modularity/detection.h"

#include "core/base/thresholds.h"
#include "core/communities/flow_redcap.h"
#include "core/modularity/consensus.h"
#include "core/modularity/modularity_term.h"
#include "core/modularity/slices.h"
#include "core/quality/agreement.h"
#include "core/quality/network_scores.h"
#include "core/search/free_count.h"
#include "core/search/local_search.h"
#include "core/spatial/proximity.h"
#include "core/terms/negative_modularity.h"

namespace regio::core {
namespace {

constexpr double kMostNodes = 2e7;
constexpr double kMostConsensusLabels = 2e8;

void weighByDistance(Slices& slices, const Sites& sites, double decay) {
  const std::vector<double> nearest = nearestDistances(sites, BoxTree(sites.positions));
  const double closest = *std::min_element(nearest.begin(), nearest.end()) / 2;
  const double mean = meanDistance(sites);
  if (mean == 0) return;
  for (Graph& slice : slices) {
    // A loop is taken to be half as long as the way to the nearest unit.
    slice = slice.reweighted([&](Index a, Index b, double weight) {
      const double distance = a == b ? nearest[a] / 2 : std::max(sites.distance(a, b), closest);
      return weight * std::pow(distance / mean, -decay);
    });
  }
}

}  // namespace

void Detection::requireRoom(Index units, Index slices, const DetectionOptions& options) {
  const double nodes = 1.0 * units * slices;
  if (slices > kMostSlices || nodes > kMostNodes) {
    throw LimitError(text(setting::kTime, " has ", slices, " different values for ", units,
                          " units. The limit is ", kMostSlices, " slices, and ", kMostNodes,
                          " units times slices. Group the times, by month or year for example."));
  }
  if (options.combine == Combine::Consensus && nodes * options.runs > kMostConsensusLabels) {
    throw LimitError(text("A consensus holds every run. The limit is ", kMostConsensusLabels,
                          " units times slices times runs; lower ", setting::kRuns, " to ",
                          std::floor(kMostConsensusLabels / nodes), "."));
  }
  if (isSpatial(options.null)) requireRoomForSpatial(units, slices);
}

Detection::Detection(Slices slices, const Sites& sites, const Graph& neighbours,
                     const Partition& parts, DetectionOptions options, const Progress& progress)
    : neighbours_(neighbours), parts_(parts), options_(std::move(options)) {
  requireRoom(parts.size(), sizeOf(slices), options_);
  requireWithin(setting::kGeoDecay, options_.geoDecay, 0);
  if (!options_.bounds.empty() && !options_.contiguous)
    throw InputError(
        text("Bounds are for connected communities. Set ", setting::kContiguous, "=true."));
  if (!options_.bounds.empty() && slices.size() > 1)
    throw InputError(
        text("Bounds hold for one set of communities, not through time. Clear them, or ",
             setting::kTime, "."));
  options_.bounds.requirePossible(parts);
  if (options_.geoDecay > 0) {
    unweighted_ = Graph(parts.size(), Graph::Repeats::Sum, [&](const auto& add) {
      for (const Graph& slice : slices)
        for (Index a = 0; a < slice.size(); ++a)
          slice.forEach(a, [&](Index b, double weight) { add(a, b, weight); });
    });
    weighByDistance(slices, sites, options_.geoDecay);
  }
  if (options_.contiguous) contiguity_ = contiguityOf(neighbours, slices);
  fit_ = options_.null == NullKind::Newman ? fitNewman(std::move(slices))
         : isSpatial(options_.null) ? fitSpatial(std::move(slices), sites, options_, progress)
                                    : fitCorrelations(std::move(slices), options_, progress);
  if (fit_.slices->size() == 1) return;
  // A correlation's noise does not depend on its size.
  const std::optional<double> coupling =
      options_.null == NullKind::Correlation ? options_.coupling.value_or(0.1) : options_.coupling;
  requireWithin("the coupling", coupling.value_or(0), 0);
  couplings_ = coupling ? std::vector<double>(parts.size() * (fit_.slices->size() - 1), *coupling)
                        : couplingsByNoise(*fit_.slices);
  progress.note(text("The ", fit_.slices->size(), " slices are coupled by ",
                     coupling ? "" : "the noise in each unit's flows, at the median by ",
                     medianOf(couplings_), "."));
}

Partition Detection::optimised(const ModularityProblem& problem, std::vector<double>& stability,
                               const Progress& progress) const {
  const double work = static_cast<double>(problem.links.entryCount()) +
                      (10 + fit_.workPerNode) * problem.links.size();
  const bool agreeing = options_.combine == Combine::Consensus;
  const auto affordable = static_cast<Index>(std::clamp(2e6 / work, agreeing ? 10.0 : 1.0, 100.0));
  const RunOptions runs{options_.optimiser, options_.runs > 0 ? options_.runs : affordable,
                        work < thresholds.mostThoroughWork ? 20 : 1, options_.seed};
  progress.note(text("Taking the ", agreeing ? "consensus" : "best", " of ", runs.runs,
                     agreeing ? " runs." : " run(s)."));
  if (agreeing) {
    const std::vector<Partition> found = runMany(problem, runs, progress.part(0, 0.7));
    Partition agreed = consensus(found, contiguity_.get(), 1, runs.seed, progress.part(0.7, 0.9));
    agreed = withinBounds(problem, std::move(agreed), progress.part(0.9, 1));
    if (fit_.slices->size() == 1) stability = core::stability(found, agreed);
    return agreed;
  }
  Partition best = bestRun(problem, runs, progress.part(0, 0.7));
  Random random(runs.seed, runs.runs);
  if (options_.runs == 0 && runs.optimiser == Optimiser::Leiden)
    best = optimise(problem, runs.optimiser, std::move(best), 2, random, progress.part(0.7, 0.7));
  if (!contiguity_ || fit_.slices->size() > 1 || options_.null != NullKind::Newman)
    return withinBounds(problem, std::move(best), progress.part(0.7, 1));

  // Single moves cannot reach across another community; annealing can push a corridor through.
  const SearchOptions search{Acceptance::Annealing, std::min(0.25, 2500.0 / best.size()),
                             runs.seed};
  const NegativeModularity term(fit_.slices->front(), problem.resolution);
  const double share = options_.bounds.empty() ? 1 : 0.8;
  best = improve({neighbours_, term, {}}, best, search, progress.part(0.7, share));
  best = optimise(problem, runs.optimiser, std::move(best), 2, random, progress.part(share, share));
  return withinBounds(problem, std::move(best), progress.part(share, 1));
}

Partition Detection::withinBounds(const ModularityProblem& problem, Partition found,
                                  const Progress& progress) const {
  if (options_.bounds.empty()) return found;
  const Graph& flows = fit_.slices->front();
  for (Index unit = 0; unit < found.size(); ++unit) {
    if (flows.degree(unit) == 0) found.labels[unit] = kNone;
  }
  spreadLabels(neighbours_, found.labels, [](Index, Index) { return true; });
  found = pieces(neighbours_, found.labels);
  if (options_.bounds.heldBy(found)) return found;

  Problem search(neighbours_, options_.bounds);
  if (options_.null == NullKind::Newman) {
    search.add(NegativeModularity(flows, problem.resolution));
  } else {
    search.add(ModularityTerm(problem, fit_.workPerNode));
  }
  // A community that is too small may be better merged or enlarged. Where the bounds ask for quite
  // other regions, the cuts of a tree are a better start than either.
  const Index starts = options_.null == NullKind::Newman ? 3 : 2;
  std::vector<Partition> plans;
  for (Index start = 0; start < starts; ++start) {
    const Progress share = progress.step(start, starts).quiet();
    SearchOptions options{Acceptance::Annealing, 0.05 * start, options_.seed};
    try {
      const Partition valid =
          start < 2 ? meetBoundsAtAnyCount(search, found, options, share.part(0, 0.3))
                    : flowRedcap(neighbours_, flows, {{{}, options_.bounds}, problem.resolution},
                                 share.part(0, 0.3))
                          .partition;
      options.effort = 0.25;
      plans.push_back(
          Partition::of(improveRemaining(search, valid, options, share.part(0.3, 1)).labels));
    } catch (const NotFoundError&) {
      if (plans.empty() && start + 1 == starts) throw;
    }
  }
  return plans[positionOfLargest(
      mapped(plans, [&](const Partition& at) { return -costOf(search, at); }))];
}

Communities Detection::find(double resolution, const Progress& progress) const {
  requireWithin("the resolution", resolution, 0);
  const Index units = parts_.size();
  const std::shared_ptr<const Slices> links = fit_.linksAt(resolution);
  const bool plain = links->size() == 1 && parts_.count == 1;
  const Graph stack = plain ? Graph() : stacked(*links, couplings_, parts_);
  const ModularityProblem problem{plain ? links->front() : stack, *fit_.null, resolution,
                                  contiguity_.get()};

  Communities result;
  Partition nodes{{}, parts_.count};
  if (fit_.explainsAll && resolution == 1) {
    progress.warn(
        "The correlations show no structure beyond noise, so all units are one community.");
    for (Index at = 0; at < problem.links.size(); ++at) nodes.labels.push_back(parts_[at % units]);
    nodes = withinBounds(problem, std::move(nodes), progress);
  } else {
    nodes = optimised(problem, result.stability, progress);
  }

  if (links->size() > 1) {
    nodes = continued(nodes, units);
    result.slices = bySlice(nodes, *fit_.slices);
    const auto own =
        mapped(result.slices, [](const Partition& at) { return Partition::of(at.labels); });
    const std::unique_ptr<ContiguityConstraint> map =
        contiguity_
            ? std::make_unique<ContiguityConstraint>(neighbours_, std::vector<Index>(units, 0))
            : nullptr;
    result.units = consensus(own, map.get(), 100, options_.seed, progress.part(0.9, 1));
    result.stability = stability(own, result.units);
  } else {
    result.units = nodes;
  }
  const double total = fit_.total + 2 * sumOf(couplings_);
  result.modularity = total != 0 ? problem.value(nodes) / total : kMissing;
  // Geo-modularity only guides the search; it is judged on the flows as they are.
  if (options_.geoDecay > 0) result.modularity = modularity(unweighted_, result.units, resolution);
  return result;
}

ScoreTable Detection::sweep(const std::set<double>& resolutions, const Flows& flows,
                            const Progress& progress) const {
  ScoreTable table({{"resolution"},
                    {"regions", ScoreTable::Type::Integer},
                    {"modularity"},
                    {"self_containment"}});
  for (const double resolution : resolutions) {
    const Communities found =
        find(resolution, progress.step(table.rowCount(), sizeOf(resolutions)).quiet());
    table.at(resolution, "regions") = found.units.count;
    table.at(resolution, "modularity") = found.modularity;
    table.at(resolution, "self_containment") = FlowTotals(flows, found.units).selfContainment();
  }
  return table;
}

}  // namespace regio::core
