#include "core/labour/area_repair.h"

#include "core/base/accumulator.h"
#include "core/search/free_count.h"
#include "core/terms/assignment.h"
#include "core/terms/border_length.h"

namespace regio::core {
namespace {

/// Moving fewer workers comes first. Among equal plans, a unit goes where it commutes, and a link
/// of border counts like this share of its flows.
constexpr double kBorderShare = 0.1;

class Repair {
 public:
  Repair(const Graph& neighbours, const Flows& flows, const Partition& official,
         const Bounds& bounds)
      : official_(official), workers_(flows.leaving()), problem_(neighbours, bounds) {
    Accumulator sums(official.count);
    for (Index unit = 0; unit < flows.units(); ++unit) {
      double total = 0;
      for (const SparseRows* rows : {&flows.out(), &flows.in()}) {
        rows->forEach(unit, [&](Index other, double size) {
          if (other == unit || official[other] == kNone || size == 0) return;
          sums.add(official[other], size);
          total += size;
        });
      }
      std::vector<Accumulator::Entry> row(sums.entries().begin(), sums.entries().end());
      sortBy(row, &Accumulator::Entry::key);
      for (const auto& [area, sum] : row) shares_.append(area, sum / total);
      shares_.endRow();
      sums.clear();
    }
    std::vector<double> placed = gather(workers_, unitsWhere(official.size(), [&](Index unit) {
                                          return official[unit] != kNone && workers_[unit] > 0;
                                        }));
    typical_ = placed.empty() ? 1 : medianOf(std::move(placed));
    problem_.add(Assignment([this](Index unit, Index area) {
      if (area == official_[unit]) return 0.0;
      return (official_[unit] == kNone ? 0 : workers_[unit]) +
             slight() * (1 - shares_.weight(unit, area));
    }));
    problem_.add(BorderLength(neighbours, kBorderShare * slight()));
  }

  Partition attached() const { return filled(official_); }

  Partition repaired(const Progress& progress) const {
    SearchOptions options;
    options.scale = typical_;
    options.effort = 0.25;
    Partition plan = filled(mainPieces());
    if (plan == official_ && problem_.bounds.heldBy(plan)) return plan;
    plan = meetBoundsAtAnyCount(problem_, std::move(plan), options, progress.part(0, 0.4));
    options.polishes = true;
    options.effort = 0.5;
    for (const double scale : {4 * typical_, typical_ / 2, slight()}) {
      options.scale = scale;
      plan = improveRemaining(problem_, plan, options, progress.part(0.4, 1));
    }
    return plan;
  }

 private:
  double slight() const { return 1e-5 * typical_; }

  /// Of each area, the piece with the most workers.
  Partition mainPieces() const {
    Partition plan = official_;
    const Partition all = pieces(problem_.neighbours, filled(official_).labels);
    const std::vector<double> sums = all.sums(mapped(sequence(plan.size()), [&](Index unit) {
      return official_[unit] == kNone ? 0 : workers_[unit] + slight();
    }));
    std::vector<Index> heaviest(plan.count, kNone);
    for (Index unit = 0; unit < plan.size(); ++unit) {
      if (plan[unit] == kNone) continue;
      Index& piece = heaviest[plan[unit]];
      if (piece == kNone || sums[all[unit]] > sums[piece]) piece = all[unit];
    }
    const std::vector<Index> areaOfPiece = positionsIn(heaviest, all.count);
    plan.labels = gather(areaOfPiece, all.labels);
    return plan;
  }

  Partition filled(Partition plan) const {
    std::replace(plan.labels.begin(), plan.labels.end(), kNone, plan.count);
    std::vector<bool> doomed(++plan.count, false);
    doomed.back() = true;
    return {withoutRegions(problem_, std::move(plan), doomed).labels, official_.count};
  }

  const Partition& official_;
  std::vector<double> workers_;
  SparseRows shares_;  ///< Of each unit's flows with other units, by their official area.
  double typical_;     ///< The workers of a unit.
  Problem problem_;
};

}  // namespace

Partition attachToAreas(const Graph& neighbours, const Flows& flows, const Partition& official) {
  return Repair(neighbours, flows, official, {}).attached();
}

Partition repairAreas(const Graph& neighbours, const Flows& flows, const Partition& official,
                      const Bounds& bounds, const Progress& progress) {
  return Repair(neighbours, flows, official, bounds).repaired(progress);
}

}  // namespace regio::core
