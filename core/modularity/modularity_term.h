#pragma once

#include "core/modularity/leiden.h"
#include "core/terms/term.h"

namespace regio::core {

/// Modularity under any null model, times its total and negated, as a cost to lower. `whole` must
/// outlive this object and its copies.
class ModularityTerm : public Term {
 public:
  /// `workPerNode` is that of asking the null model, counted in links.
  ModularityTerm(const ModularityProblem& whole, double workPerNode)
      : whole_(whole),
        links_(&whole.links, [](const Graph*) {}),
        nodes_(sequence(links_->size())),
        effort_(1 +
                (workPerNode + static_cast<double>(links_->entryCount()) / links_->size()) / 8) {}
  ModularityTerm(const ModularityTerm& all, const Scope& scope)
      : whole_(all.whole_),
        links_(std::make_shared<Graph>(all.links_->subgraph(scope.units))),
        nodes_(gather(all.nodes_, scope.units)),
        effort_(all.effort_) {}

  double value(const Partition& regions) const override {
    const std::unique_ptr<NullModel> null = emptyNull();
    double value = 0;
    for (Index unit = 0; unit < regions.size(); ++unit) {
      value += 2 * whole_.resolution * null->expected(nodes_[unit], regions[unit]) -
               weightTo(unit, regions[unit], regions.labels);
      null->insert(nodes_[unit], regions[unit]);
    }
    return value;
  }

  void start(const Partition& regions) override {
    null_ = emptyNull();
    for (Index unit = 0; unit < regions.size(); ++unit) null_->insert(nodes_[unit], regions[unit]);
  }

  double moveCost(Index unit, Index to, const std::vector<Index>& labels) const override {
    const Index from = labels[unit];
    const double expected =
        null_->expectedOfMember(nodes_[unit], from) - null_->expected(nodes_[unit], to);
    return 2 * (weightTo(unit, from, labels) - weightTo(unit, to, labels) -
                whole_.resolution * expected);
  }

  void move(Index unit, Index from, Index to) override {
    null_->remove(nodes_[unit], from);
    null_->insert(nodes_[unit], to);
  }

  double effortPerMove() const override { return effort_; }

 private:
  std::unique_ptr<NullModel> emptyNull() const {
    return whole_.null.contracted(Partition::singletons(whole_.links.size()));
  }

  double weightTo(Index unit, Index region, const std::vector<Index>& labels) const {
    double sum = 0;
    links_->forEach(unit, [&](Index other, double weight) {
      if (other != unit && labels[other] == region) sum += weight;
    });
    return sum;
  }

  const ModularityProblem& whole_;
  std::shared_ptr<const Graph> links_;
  std::vector<Index> nodes_;  ///< The null model's for each unit.
  double effort_;
  std::shared_ptr<NullModel> null_;  ///< Each plan gets its own in `start`.
};

}  // namespace regio::core
